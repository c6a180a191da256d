#include "common/renaming.h"

#include "common/scenes.h"
#include "rondo/path.h"

namespace rondo::cli {
namespace {

struct RenameArguments {
    std::string old_name;
    std::string new_name;
    std::string folder;
    RenameOptions options;
};

}  // namespace

Command renaming_command(Command command, decltype(&rename_type) rename) {
    auto arguments = std::make_shared<RenameArguments>();
    command.arguments = {
        {"OLD", "The present name", &arguments->old_name},
        {"NEW", "The new name", &arguments->new_name},
        {"--project", "A folder in the project, if not the current one", &arguments->folder, "DIR"},
        {"--dry-run", "Print the files that would change, and write nothing",
         &arguments->options.dry_run}};
    command.run = [arguments, rename](Console& console) {
        const std::optional<Project> project = open_project_around(console, arguments->folder);
        if (!project) return;
        const auto changed =
            rename(*project, arguments->old_name, arguments->new_name, arguments->options);
        if (!console.accept(changed)) return;
        for (const std::string& file : *changed)
            console.print(printable(path::join(project->root(), file)) + "\n");
        console.say(std::to_string(changed->size()) + (changed->size() == 1 ? " file" : " files") +
                    (arguments->options.dry_run ? " to change" : " changed"));
    };
    return command;
}

}  // namespace rondo::cli
