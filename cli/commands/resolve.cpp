#include "common/scenes.h"
#include "framework/command.h"

namespace rondo::cli {

Command resolve_command() {
    auto level = std::make_shared<std::string>();
    return {.name = "resolve",
            .summary = "Print a level with every copy expanded",
            .details = "The result is a level in which each piece has all its properties.",
            .example = "rondo resolve levels/cave.level > cave_flat.level",
            .arguments = {{"LEVEL", "A level or mold, or - for stdin", level.get()}},
            .run = [level](Console& console) {
                const std::optional<Scene> scene = open_scene(console, *level);
                if (!scene) return;
                const Result<Buffer> text = scene->to_resolved_ron();
                if (console.accept(text)) console.print(text->view());
            }};
}

}  // namespace rondo::cli
