#include <algorithm>
#include <set>
#include <sstream>

#include "common/child_process.h"
#include "common/git.h"
#include "framework/command.h"
#include "rondo/path.h"

namespace rondo::cli {
namespace {

constexpr std::pair<const char*, const char*> git_settings[] = {
    {"merge.rondo.name", "Rondo's merge of RON files"},
    {"merge.rondo.driver",
     "rondo merge --name=%P --marker-size %L --our-label %X --base-label %S --their-label %Y "
     "%O %A %B"},
    {"diff.rondo.command", "rondo diff --"}};

constexpr const char* ron_patterns[] = {"*.ron", "*.level", "*.mold"};

bool install_settings(Console& console) {
    bool has_written = false;
    for (const auto& [name, value] : git_settings) {
        const GitAnswer old = run_git({"config", "--local", "--get", name}).value_or(GitAnswer());
        if (old.line() == value) continue;
        const auto done = run_git({"config", "--local", "--replace-all", name, value});
        if (!done || done->status != 0) {
            console.refuse(std::string("`git config` could not set ") + name);
            break;
        }
        console.print(std::string("set ") + name + " = " + value +
                      (old.line().empty() ? "" : " (was " + printable(old.line()) + ")") + '\n');
        has_written = true;
    }
    return has_written;
}

// Of `merge` and `diff`, those that no line for exactly this pattern sets or unsets.
std::string missing_attributes(const std::string& text, std::string_view pattern) {
    std::set<std::string> named;
    std::istringstream lines(text);
    for (std::string line, word; std::getline(lines, line);) {
        std::istringstream words(line);
        if (!(words >> word) || word != pattern) continue;
        while (words >> word) {
            word.erase(0, word.find_first_not_of("-!"));
            named.insert(word.substr(0, word.find('=')));
        }
    }
    std::string missing;
    for (const std::string name : {"merge", "diff"}) {
        if (!named.contains(name)) missing += ' ' + name + "=rondo";
    }
    return missing;
}

// The new lines go first, so that the rules which are there, such as those of Git LFS, still win.
bool install_attributes(Console& console, const std::string& file) {
    Result<FileUpdate> update = FileUpdate::begin(native_file_system(), file);
    if (!console.accept(update)) return false;
    const Result<TextFile> old = update->exists() ? update->text() : TextFile();
    if (!console.accept(old)) return false;
    std::string text(old->text.view());
    const std::string mark = text.starts_with("\xEF\xBB\xBF") ? text.substr(0, 3) : "";
    text.erase(0, mark.size());
    const char* const ending = text.find("\r\n") != std::string::npos ? "\r\n" : "\n";
    std::string added;
    std::string report;
    for (const char* pattern : ron_patterns) {
        const std::string missing = missing_attributes(text, pattern);
        if (missing.empty()) continue;
        added.append(pattern).append(missing).append(ending);
        report.append("added to .gitattributes: ").append(pattern).append(missing).append("\n");
    }
    if (added.empty() || !console.accept(update->commit_text(mark + added + text))) return false;
    console.print(report + "commit .gitattributes, and run this command in each clone\n");
    return true;
}

void warn_of_obstacles(Console& console, const std::string& root, const std::string& file) {
    const auto warn = [&](std::string message, const std::string& place) {
        console.report({"git-driver-unused", std::move(message), {place}, {}, Severity::warning});
    };
    for (const char* pattern : ron_patterns) {
        const auto answer = run_git({"-C", root, "check-attr", "merge", "--", pattern});
        if (answer && answer->line().ends_with(": rondo")) continue;
        warn(std::string("Git will not use Rondo to merge ") + pattern +
                 ": another rule wins, or this file is not in UTF-8",
             file);
    }
    if (run_program({"rondo", "--version"}) != 0) {
        warn("Git will not find `rondo` until it is on the PATH", "");
    }
}

void run_git_install(Console& console) {
    const std::optional<GitAnswer> top = run_git({"rev-parse", "--show-toplevel"});
    if (!top) return console.refuse("`git` could not be run; is it on the PATH?");
    if (top->status != 0) return console.refuse("this folder is in no working tree of Git");
    const std::string root(top->line());
    const std::string file = path::join(root, ".gitattributes");
    const bool has_set = install_settings(console);
    if (console.has_failed()) return;
    const bool has_added = install_attributes(console, file);
    if (console.has_failed()) return;
    if (!has_set && !has_added) console.print("already installed; nothing was changed\n");
    warn_of_obstacles(console, root, file);
}

}  // namespace

Command git_install_command() {
    return {.name = "git install",
            .summary = "Make Git merge and diff this repository's RON files with Rondo",
            .details =
                "It writes the drivers into the clone's settings, and *.ron, *.level and *.mold\n"
                "into .gitattributes, and says what it wrote. Rules that are there still win.",
            .example = "rondo git install",
            .run = run_git_install};
}

}  // namespace rondo::cli
