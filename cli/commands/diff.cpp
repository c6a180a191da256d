#include "rondo/diff.h"

#include "common/level_version.h"
#include "framework/command.h"
#include "framework/files.h"

namespace rondo::cli {
namespace {

void run_diff(Console& console, const std::string& old_path, const std::string& new_path) {
    if (is_stdio(old_path) && is_stdio(new_path)) return console.refuse("only one file can be -");
    const Result<TextFile> old_file = read_text_input(old_path);
    const Result<TextFile> new_file = read_text_input(new_path);
    if (!console.accept(old_file) || !console.accept(new_file)) return;
    const Result<Document> before = parse_version(old_file->text.view(), display_name(old_path));
    const Result<Document> after = parse_version(new_file->text.view(), display_name(new_path));
    if (!console.accept(before) || !console.accept(after)) return;
    const Result<std::vector<Difference>> differences = diff(*before, *after);
    if (!console.accept(differences)) return;
    for (const Difference& difference : *differences) console.print(to_string(difference) + '\n');
    if (!differences->empty()) console.fail();
}

}  // namespace

Command diff_command() {
    auto old_path = std::make_shared<std::string>();
    auto new_path = std::make_shared<std::string>();
    return {.name = "diff",
            .summary = "List what differs between two versions of a level or a mold",
            .details =
                "It goes by piece ID. Layout and comments are no difference. The exit status\n"
                "is 1 if there is one.",
            .example = "git show HEAD:levels/cave.level | rondo diff - levels/cave.level",
            .arguments = {{"OLD", "The older version, or - for stdin", old_path.get()},
                          {"NEW", "The newer version, or - for stdin", new_path.get()}},
            .run = [=](Console& console) { run_diff(console, *old_path, *new_path); }};
}

}  // namespace rondo::cli
