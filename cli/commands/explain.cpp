#include "common/scenes.h"
#include "framework/command.h"
#include "reports/explanation.h"

namespace rondo::cli {
namespace {

struct ExplainArguments {
    std::string level;
    std::string address;
    std::string property;
};

void explain_property(Console& console, const ExplainArguments& arguments) {
    if (!parse_address(arguments.address)) {
        return console.refuse("`" + printable(arguments.address) +
                              "` is no address, such as a3/b1; `rondo tree` shows them");
    }
    const std::optional<Scene> scene = open_scene(console, arguments.level);
    if (!scene) return;
    const Place file{.file = std::string(display_name(arguments.level))};
    const Piece piece = scene->find(arguments.address);
    if (!piece) {
        return console.report(
            {"missing-piece", "there is no piece `" + arguments.address + "`", file});
    }
    // A property may have a name such as `r#a.b`.
    Key key = scene->key(arguments.property);
    if (!piece[key] && arguments.property.find_first_of(".[") != std::string::npos) {
        const Result<Key> path = scene->path(arguments.property);
        if (!path) return console.report(path.error());
        key = *path;
    }
    if (!piece[key]) {
        Diagnostic error = piece[key].get<bool>().error();
        error.place = file;
        return console.report(error);
    }
    console.print(reports::explanation_of(*scene, piece, key));
}

}  // namespace

Command explain_command() {
    auto arguments = std::make_shared<ExplainArguments>();
    return {.name = "explain",
            .summary = "Say where a property's value comes from",
            .details = "It lists every layer that sets or patches it, weakest first.",
            .example = "rondo explain levels/cave.level a3/b2 speed",
            .arguments = {{"LEVEL", "A level or mold, or - for stdin", &arguments->level},
                          {"ADDRESS", "The piece's address or ID", &arguments->address},
                          {"PROP", "The property's name, or a path into it", &arguments->property}},
            .run = [arguments](Console& console) { explain_property(console, *arguments); }};
}

}  // namespace rondo::cli
