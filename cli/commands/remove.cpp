#include "common/edit_file.h"
#include "framework/command.h"

namespace rondo::cli {

Command remove_command() {
    auto file = std::make_shared<std::string>();
    auto path = std::make_shared<std::string>();
    return {.name = "remove",
            .summary = "Remove one field, entry or item of a RON file, with its own comments",
            .example = "rondo remove settings.ron 'bindings[\"up\"]'",
            .arguments = {{"FILE", "The file to change, or - for stdin to stdout", file.get()},
                          {"QUERY", query_help, path.get()}},
            .run = [file, path](Console& console) {
                edit_file(console, *file,
                          [&](Editor& editor, const Document&) { editor.remove_at(*path); });
            }};
}

}  // namespace rondo::cli
