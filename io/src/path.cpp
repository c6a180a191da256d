#include "rondo/path.h"

#include <algorithm>

namespace rondo::path {
namespace {

#ifdef _WIN32
constexpr bool windows_paths = true;
#else
constexpr bool windows_paths = false;
#endif
constexpr std::string_view separators = windows_paths ? "/\\" : "/";

bool separator_at(std::string_view path, std::size_t at) {
    return at < path.size() && separators.find(path[at]) != std::string_view::npos;
}

std::size_t name_end(std::string_view path, std::size_t from) {
    return std::min(path.find_first_of(separators, from), path.size());
}

// With the separator that ends it. 0 for a relative path.
std::size_t root_size(std::string_view path) {
    if (windows_paths && path.size() >= 2 && path[1] == ':') return separator_at(path, 2) ? 3 : 2;
    if (windows_paths && separator_at(path, 0) && separator_at(path, 1)) {
        const std::size_t share_end = name_end(path, name_end(path, 2) + 1);
        return std::min(share_end + 1, path.size());
    }
    return separator_at(path, 0) ? 1 : 0;
}

std::string_view without_final_separators(std::string_view path) {
    const std::size_t root = root_size(path);
    while (path.size() > root && separator_at(path, path.size() - 1)) path.remove_suffix(1);
    return path;
}

}  // namespace

bool is_absolute(std::string_view path) noexcept { return root_size(path) != 0; }

std::string_view name(std::string_view path) noexcept {
    const std::string_view names = without_final_separators(path).substr(root_size(path));
    return names.substr(names.find_last_of(separators) + 1);
}

std::string_view extension(std::string_view path) noexcept {
    const std::string_view last = name(path);
    const std::size_t dot = last.rfind('.');
    return dot == std::string_view::npos || dot == 0 || last == ".." ? "" : last.substr(dot);
}

std::string_view parent(std::string_view path) noexcept {
    path = without_final_separators(path);
    path.remove_suffix(name(path).size());
    return without_final_separators(path);
}

std::string join(std::string_view folder, std::string_view path) {
    if (folder.empty() || folder == "." || is_absolute(path)) return std::string(path);
    std::string joined(folder);
    if (!path.empty() && !separator_at(folder, folder.size() - 1)) joined += '/';
    return joined.append(path);
}

std::string normalise(std::string_view path) {
    const std::size_t root = root_size(path);
    std::string result(path.substr(0, root));
    std::replace(result.begin(), result.end(), '\\', '/');
    std::size_t fixed = root;  // what a `..` cannot take back: the root, or earlier `..`
    for (std::size_t at = root; at < path.size();) {
        const std::string_view step = path.substr(at, name_end(path, at) - at);
        at += step.size() + 1;
        if (step.empty() || step == ".") continue;
        if (step == ".." && result.size() > fixed) {
            const std::size_t slash = result.rfind('/');
            result.resize(slash == std::string::npos ? fixed : std::max(slash, fixed));
        } else if (step != ".." || root == 0) {
            if (result.size() > root) result += '/';
            result += step;
            if (step == "..") fixed = result.size();
        }
    }
    return result;
}

std::optional<std::string> inside(std::string_view folder, std::string_view path) {
    std::string prefix = normalise(folder);
    std::string rest = normalise(path);
    if (rest == prefix) return "";
    if (!prefix.empty() && prefix.back() != '/') prefix += '/';
    if (!rest.starts_with(prefix)) return std::nullopt;
    rest.erase(0, prefix.size());
    if (is_absolute(rest) || rest == ".." || rest.starts_with("../")) return std::nullopt;
    return rest;
}

}  // namespace rondo::path
