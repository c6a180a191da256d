#include "rondo/glob.h"

#include <algorithm>

#include "rondo/detail/heap_guard.h"
#include "rondo/path.h"

namespace rondo {
namespace {

// Takes the first character off `text`. Only equality and order matter, and UTF-8's bytes keep
// both.
std::uint32_t take_character(std::string_view& text) {
    std::uint32_t bytes = 0;
    std::size_t size = 0;
    do {
        bytes = bytes << 8 | static_cast<unsigned char>(text[size++]);
    } while (size < text.size() && (text[size] & 0xC0) == 0x80);
    text.remove_prefix(size);
    return bytes;
}

bool is_in_set(std::string_view set, std::uint32_t character) {
    while (!set.empty()) {
        const std::uint32_t first = take_character(set);
        std::uint32_t last = first;
        if (set.size() > 1 && set.front() == '-') {
            set.remove_prefix(1);
            last = take_character(set);
        }
        if (character >= first && character <= last) return true;
    }
    return false;
}

// Takes one `?`, `[set]` or plain character off `pattern`, and one character off `name`.
bool take_match(std::string_view& pattern, std::string_view& name) {
    const std::uint32_t character = take_character(name);
    const bool is_negated = pattern.starts_with("[!") || pattern.starts_with("[^");
    const std::size_t set_begin = is_negated ? 2 : 1;
    const std::size_t set_end = pattern.front() == '[' ? pattern.find(']', set_begin + 1) : 0;
    if (set_end != 0 && set_end != std::string_view::npos) {
        const std::string_view set = pattern.substr(set_begin, set_end - set_begin);
        pattern.remove_prefix(set_end + 1);
        return is_in_set(set, character) != is_negated;
    }
    const std::uint32_t wanted = take_character(pattern);
    return wanted == '?' || wanted == character;
}

// Here and in matches_path(), a mismatch goes back to the last star only, which takes one more:
// the earlier stars have nothing to gain, so no pattern takes exponential time.
bool matches_name(std::string_view pattern, std::string_view name) {
    std::string_view after_star;
    std::string_view retry;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            retry = name;
        } else if (pattern.empty() || !take_match(pattern, name)) {
            if (retry.empty()) return false;
            take_character(retry);
            pattern = after_star;
            name = retry;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool matches_path(const std::vector<std::string>& names, std::string_view path) {
    const auto after_name = [&](std::size_t at) {
        return std::min(path.find('/', at), path.size()) + 1;
    };
    std::size_t next = 0;
    std::size_t after_star = 0;
    std::size_t retry = 0;
    for (std::size_t at = 0; at < path.size();) {
        const std::size_t end = after_name(at);
        if (next < names.size() && names[next] == "**") {
            after_star = ++next;
            retry = at;
        } else if (next < names.size() &&
                   matches_name(names[next], path.substr(at, end - at - 1))) {
            ++next;
            at = end;
        } else if (after_star != 0) {
            next = after_star;
            at = retry = after_name(retry);
        } else {
            return false;
        }
    }
    return next == names.size();
}

}  // namespace

Result<Globs> Globs::read(const Value& list) RONDO_TRY {
    const auto refuse = [](const Value& value, const char* message) {
        return Diagnostic{"bad-ignore", message, value.place()};
    };
    if (list && list.kind() != Kind::list) return refuse(list, "expected a list of patterns");
    Globs globs;
    for (const Value item : list) {
        if (item.kind() != Kind::string) return refuse(item, "a pattern must be a string");
        const std::string_view pattern = item.get_or("");
        if (pattern.starts_with('!')) {
            return refuse(item, "`!` cannot take a file back in; write a narrower pattern instead");
        }
        globs.add(pattern);
    }
    return globs;
}
RONDO_OR_OUT_OF_MEMORY

void Globs::add(std::string_view pattern) {
    std::string text(pattern);
    std::replace(text.begin(), text.end(), '\\', '/');
    const bool only_folders = text.ends_with('/');
    if (only_folders) text.pop_back();
    std::vector<std::string> names;
    if (!text.empty() && text.find('/') == std::string::npos) names.emplace_back("**");
    for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
        end = std::min(text.find('/', begin), text.size());
        std::string name = text.substr(begin, end - begin);
        if (!name.empty() && name != ".") names.push_back(std::move(name));
    }
    // `art/**` is what lies inside the folder, and not a file named `art`.
    if (!names.empty() && names.back() == "**") names.emplace_back("*");
    patterns_.push_back({std::move(names), only_folders});
}

bool Globs::matches(std::string_view path, bool is_folder) const {
    return std::any_of(patterns_.begin(), patterns_.end(), [&](const Pattern& pattern) {
        return (is_folder || !pattern.only_folders) && matches_path(pattern.names, path);
    });
}

bool Globs::covers(std::string_view path, bool is_folder) const {
    for (; !path::name(path).empty(); path = path::parent(path), is_folder = true) {
        if (matches(path, is_folder)) return true;
    }
    return false;
}

}  // namespace rondo
