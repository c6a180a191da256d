#include "framework/wildcards.h"

#ifdef _WIN32
#include <algorithm>

#include "framework/platform.h"
#include "rondo/folders.h"
#include "rondo/glob.h"
#endif

namespace rondo::cli {

#ifdef _WIN32

namespace {

// FindFirstFile is no use here: it also tries 8.3 names, so `*.ron` would take `notes.ron_old`.
Globs glob_for(const std::string& name) {
    std::string pattern;
    // A bracket is an ordinary character on Windows.
    for (const char c : upper_case(name)) pattern += c == '[' ? "[[]" : std::string(1, c);
    Globs glob;
    glob.add(pattern);
    return glob;
}

// The part of `path` before the offset `from` is taken literally.
void add_matches(const std::string& path, std::size_t from, std::vector<std::string>& matches) {
    const std::size_t wildcard = path.find_first_of("*?", from);
    if (wildcard == std::string::npos) {
        if (native_file_system().stat(path)) matches.push_back(path);
        return;
    }
    const std::string folder = path.substr(0, path.find_last_of("/\\:", wildcard) + 1);
    const std::size_t end = std::min(path.find_first_of("/\\", wildcard), path.size());
    const std::string name = path.substr(folder.size(), end - folder.size());
    const Result<std::vector<FolderEntry>> entries = list_folder(native_file_system(), folder);
    if (!entries) return;
    const Globs glob = glob_for(name);
    for (const FolderEntry& entry : *entries) {
        // As in a POSIX shell, so that `rondo fmt *` stays out of `.git`.
        if (entry.name.starts_with('.') && !name.starts_with('.')) continue;
        if (end < path.size() && entry.kind != FileKind::folder) continue;
        if (!glob.matches(upper_case(entry.name))) continue;
        const std::string match = folder + entry.name;
        add_matches(match + path.substr(end), match.size(), matches);
    }
}

}  // namespace

void expand_wildcards(std::vector<std::string>& paths) {
    constexpr std::string_view long_path_prefix = R"(\\?\)";
    std::vector<std::string> expanded;
    for (const std::string& path : paths) {
        const std::size_t count = expanded.size();
        const std::size_t from = path.starts_with(long_path_prefix) ? long_path_prefix.size() : 0;
        add_matches(path, from, expanded);
        if (expanded.size() == count) expanded.push_back(path);
    }
    paths = std::move(expanded);
}

#else

void expand_wildcards(std::vector<std::string>& /*paths*/) {}

#endif

}  // namespace rondo::cli
