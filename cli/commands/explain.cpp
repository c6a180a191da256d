#include <algorithm>

#include "common/scenes.h"
#include "framework/command.h"

namespace rondo::cli {
namespace {

struct ExplainArguments {
    std::string level;
    std::string address;
    std::string property;
};

std::string layer_line(const PropertyLayer& layer, bool is_in_force) {
    const Place& place = layer.place;
    const std::string where =
        place.line == 0 ? "built in" : printable(place.file) + ":" + std::to_string(place.line);
    constexpr const char* actions[] = {"set ", "remove from ", "add to "};
    const std::string patch =
        layer.path.empty() ? ""
                           : actions[static_cast<int>(layer.action)] + printable(layer.path) + ": ";
    const char* remark = !layer.ignored       ? (is_in_force ? " (in force)" : "")
                         : layer.path.empty() ? " (ignored: wrong kind)"
                                              : " (ignored)";
    return "  " + where + ": " + patch + printable(layer.value) + remark + "\n";
}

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
    const std::vector<PropertyLayer> layers = scene->explain(piece, key);
    // The last whole value counts, and so do the patches over it.
    const auto whole = std::find_if(layers.rbegin(), layers.rend(), [](const PropertyLayer& layer) {
        return !layer.ignored && layer.path.empty();
    });
    console.print(printable(key.name()) + " = " + printable(piece[key].to_ron()) + "\n");
    for (const PropertyLayer& layer : layers) {
        console.print(layer_line(layer, whole == layers.rend() || &layer >= &*whole));
    }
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
