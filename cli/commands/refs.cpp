#include "common/scenes.h"
#include "framework/command.h"
#include "rondo/path.h"
#include "rondo/project_names.h"

namespace rondo::cli {
namespace {

struct RefsArguments {
    std::string target;
    std::string folder;
};

void list_uses(Console& console, const RefsArguments& arguments) {
    // A file may be named as the shell completes it, or from the project's root.
    const Result<FileInfo> file = native_file_system().stat(arguments.target);
    const bool is_file = file && file->kind == FileKind::file;
    const std::optional<Project> project = open_project_around(
        console, is_file && arguments.folder.empty() ? path::parent(arguments.target)
                                                     : std::string_view(arguments.folder));
    if (!project) return;
    const std::optional<std::string> inside =
        is_file ? path_from_root(*project, arguments.target) : std::nullopt;
    const Result<Uses> uses = find_uses(*project, inside.value_or(arguments.target));
    if (!console.accept(uses)) return;
    constexpr const char* kinds[] = {"asset", "type", "property"};
    for (const auto& [of, place, piece] : uses->found) {
        console.print(printable(place.file) + ":" + std::to_string(place.line) + ":" +
                      std::to_string(place.column) + ": " + kinds[static_cast<int>(of)] +
                      (piece.empty() ? "" : " in the piece " + printable(piece)) + "\n");
    }
    console.report(uses->problems);
    if (!uses->found.empty()) return;
    console.say("nothing uses `" + printable(arguments.target) + "`");
    console.fail();
}

}  // namespace

Command refs_command() {
    auto arguments = std::make_shared<RefsArguments>();
    return {.name = "refs",
            .summary = "List where an asset, mold, type or property is used",
            .details = "The exit status is 1 if nothing uses it.",
            .example = "rondo refs molds/bat.mold\nrondo refs speed --project game",
            .arguments = {{"TARGET", "A file, an asset's ID, or the name of a type or a property",
                           &arguments->target},
                          {"--project", "A folder in the project, if not the current one",
                           &arguments->folder, "DIR"}},
            .run = [arguments](Console& console) { list_uses(console, *arguments); }};
}

}  // namespace rondo::cli
