#include "rondo/diff.h"

#include <cstdlib>

#include "common/file_version.h"
#include "common/git.h"
#include "framework/command.h"
#include "framework/files.h"
#include "framework/json_diagnostic.h"
#include "rondo/merge.h"

namespace rondo::cli {
namespace {

using DiffLines = std::vector<std::string>;

std::string json_or_null(std::string_view text) {
    return text.empty() ? "null" : json_string(text);
}

// The members that every difference has.
std::string json_members(std::string_view type, const ValueDifference& difference) {
    return "\"type\":" + json_string(type) +
           ",\"path_before\":" + json_or_null(difference.path_before) +
           ",\"path_after\":" + json_or_null(difference.path_after) +
           ",\"before\":" + json_or_null(difference.before.text()) +
           ",\"after\":" + json_or_null(difference.after.text());
}

std::string to_json_object(const ValueDifference& difference) {
    constexpr const char* types[] = {"added", "removed", "changed", "moved", "renamed"};
    return '{' + json_members(types[static_cast<int>(difference.type)], difference) + '}';
}

// What happened to a value is said as in any other file, and what happened to a piece has `piece-`.
std::string to_json_object(const Difference& difference) {
    constexpr const char* types[] = {"piece-added",     "piece-removed", "piece-moved",
                                     "piece-reordered", "piece-renamed", "changed"};
    const auto& [before, after] = std::pair(difference.before, difference.after);
    const bool is_moved = !difference.moved_from.empty();
    std::string_view type = types[static_cast<int>(difference.type)];
    if (difference.type == Difference::Type::changed && (is_moved || !before != !after)) {
        type = is_moved ? "moved" : before ? "removed" : "added";
    }
    const std::string path_before = is_moved           ? difference.moved_from
                                    : before || !after ? difference.path
                                                       : "";
    const std::string path_after = after || !before ? difference.path : "";
    return '{' + json_members(type, {{}, path_before, path_after, before, after}) +
           ",\"piece\":" + json_or_null(difference.piece ? to_string(difference.piece) : "") +
           ",\"name\":" + json_or_null(difference.name) + '}';
}

template <class Differences>
Result<DiffLines> lines_of(const Result<Differences>& differences, bool as_json) {
    if (!differences) return differences.error();
    DiffLines lines;
    for (const auto& difference : *differences) {
        lines.push_back((as_json ? to_json_object(difference) : to_string(difference)) + '\n');
    }
    return lines;
}

struct DiffInput {
    std::string path;
    std::string name;  // for messages
};

Result<DiffLines> compare_files(const DiffInput& old_input, const DiffInput& new_input,
                                bool as_json) {
    const Result<TextFile> old_file = read_text_input(old_input.path);
    if (!old_file) return old_file.error();
    const Result<TextFile> new_file = read_text_input(new_input.path);
    if (!new_file) return new_file.error();
    const Result<Document> before = parse_version(old_file->text.view(), old_input.name);
    if (!before) return before.error();
    const Result<Document> after = parse_version(new_file->text.view(), new_input.name);
    if (!after) return after.error();
    return are_levels({&*before, &*after}) ? lines_of(diff(*before, *after), as_json)
                                           : lines_of(diff_ron(*before, *after), as_json);
}

void print_diff_by_line(Console& console, const std::string& old_path,
                        const std::string& new_path) {
    const std::optional<GitAnswer> answer =
        run_git({"diff", "--no-index", "--no-ext-diff", "--no-color", "--", old_path, new_path});
    if (!answer) return console.refuse("`git diff` could not be run");
    // Its heading names temporary files. A binary file gets nothing else.
    const std::size_t hunks = answer->output.find("\n@@");
    if (hunks == std::string::npos) return console.print("no lines to show\n");
    for (std::string_view rest = std::string_view(answer->output).substr(hunks + 1);
         !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find_first_of("\t\n"));
        const std::string_view separator = rest.substr(part.size(), 1);
        const bool has_crlf = separator == "\n" && part.ends_with('\r');
        console.print(printable(part.substr(0, part.size() - (has_crlf ? 1 : 0))));
        console.print(separator);
        rest.remove_prefix(part.size() + separator.size());
    }
}

// The words are PATH OLD-FILE OLD-HEX OLD-MODE NEW-FILE NEW-HEX NEW-MODE, and for a renamed file
// its new path. Git gives up on all other files if the exit status is not 0.
void run_as_diff_driver(Console& console, const std::vector<std::string>& words) {
    const std::string& old_name = words[0];
    const std::string& new_name = words[words.size() > 7 ? 7 : 0];
    const auto file = [&](std::size_t at) { return is_stdio(words[at]) ? "./-" : words[at]; };
    const std::string& old_mode = words[3];
    const std::string& new_mode = words[6];
    console.print("diff --rondo a/" + printable(old_name) + " b/" + printable(new_name) + '\n');
    if (old_mode == "." || new_mode == ".") {
        console.print(old_mode == "." ? "new file\n" : "deleted file\n");
        return print_diff_by_line(console, file(1), file(4));
    }
    if (old_mode != new_mode) {
        console.print("mode " + printable(old_mode) + " -> " + printable(new_mode) + '\n');
    }
    const Result<DiffLines> lines = compare_files(
        {file(1), "a/" + old_name}, {file(4), "b/" + new_name}, console.settings().json);
    if (!lines) {
        Diagnostic cause = lines.error();
        cause.severity = Severity::warning;
        cause.notes.push_back({"so the file is compared by line"});
        console.report(cause);
        return print_diff_by_line(console, file(1), file(4));
    }
    for (const std::string& line : *lines) console.print(line);
    if (lines->empty())
        console.print("the data is the same; `git diff --no-ext-diff` shows the text\n");
}

void run_diff(Console& console, const std::vector<std::string>& words) {
    if (words.size() >= 7 && words.size() <= 9) return run_as_diff_driver(console, words);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): no thread has been started.
    if (words.size() == 1 && std::getenv("GIT_DIFF_PATH_COUNTER") != nullptr) {
        return console.print("* Unmerged path " + printable(words[0]) + '\n');
    }
    if (words.size() != 2) return console.refuse("diff takes two files, OLD and NEW");
    if (is_stdio(words[0]) && is_stdio(words[1])) return console.refuse("only one file can be -");
    const auto input = [&](std::size_t at) {
        return DiffInput{words[at], std::string(display_name(words[at]))};
    };
    const Result<DiffLines> lines = compare_files(input(0), input(1), console.settings().json);
    if (!console.accept(lines)) return;
    for (const std::string& line : *lines) console.print(line);
    if (!lines->empty()) console.fail();
}

}  // namespace

Command diff_command() {
    auto words = std::make_shared<std::vector<std::string>>();
    return {.name = "diff",
            .summary = "List what differs between two versions of a RON file",
            .details =
                "It names the smallest value that changed; in a level or a mold, by piece.\n"
                "Layout and comments are no difference. The exit status is 1 if there is one.\n"
                "It also takes the seven arguments of Git's external diff: see `git install`.",
            .example = "git show HEAD:config.ron | rondo diff - config.ron",
            .arguments = {{"FILES", "The older and the newer version; - for stdin", words.get()}},
            .takes_format = true,
            .run = [words](Console& console) { run_diff(console, *words); }};
}

}  // namespace rondo::cli
