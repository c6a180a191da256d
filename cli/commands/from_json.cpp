#include "rondo/from_json.h"

#include "framework/command.h"

namespace rondo::cli {
namespace {

void run_from_json(Console& console, std::string_view file, FromJsonOptions options) {
    const Result<TextFile> json = read_text_input(file);
    if (!console.accept(json)) return;
    options.file = display_name(file);
    const Result<Buffer> ron = from_json(json->text.view(), options);
    if (console.accept(ron)) console.print(ron->view());
}

}  // namespace

Command from_json_command() {
    auto file = std::make_shared<std::string>();
    auto options = std::make_shared<FromJsonOptions>();
    return {.name = "from-json",
            .summary = "Print a JSON file as RON",
            .details = "An object becomes a struct if all its keys are identifiers, or else a map.",
            .example = "rondo from-json settings.json > settings.ron",
            .arguments = {{"FILE", "The file to read, or - for stdin", file.get()},
                          {"--compact", "Print one line without spaces", &options->compact},
                          {"--maps", "Make every object a map", &options->maps}},
            .run = [file, options](Console& console) { run_from_json(console, *file, *options); }};
}

}  // namespace rondo::cli
