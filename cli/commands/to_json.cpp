#include "framework/command.h"
#include "rondo/json.h"

namespace rondo::cli {
namespace {

void run_to_json(Console& console, std::string_view file, const JsonOptions& options) {
    const Result<Document> document = read_document(file);
    if (!console.accept(document)) return;
    // Most readers of JSON drop one of two equal keys without a word.
    for (const Diagnostic& warning : document->warnings()) {
        if (warning.code.starts_with("duplicate-")) console.report(warning);
    }
    const Result<Buffer> json = to_json(document->root(), options);
    if (!console.accept(json)) return;
    console.print(json->view());
    if (options.compact) console.print("\n");
}

}  // namespace

Command to_json_command() {
    auto file = std::make_shared<std::string>();
    auto options = std::make_shared<JsonOptions>();
    return {.name = "to-json",
            .summary = "Print a RON file as JSON",
            .example = "rondo to-json settings.ron > settings.json",
            .arguments = {{"FILE", "The file to read, or - for stdin", file.get()},
                          {"--compact", "Print one line without spaces", &options->compact}},
            .run = [file, options](Console& console) { run_to_json(console, *file, *options); }};
}

}  // namespace rondo::cli
