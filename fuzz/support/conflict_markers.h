#pragma once

#include <string>
#include <string_view>

namespace rondo::fuzz {

// Such a text would confuse resolve_conflicts().
inline bool has_marker(std::string_view text) {
    return text.find("<<<<<<<") != text.npos || text.find("=======") != text.npos ||
           text.find(">>>>>>>") != text.npos;
}

// Resolves Git's conflict markers as a person would. `takes_ours()` is asked once for each pair.
template <class Choose>
std::string resolve_conflicts(std::string_view text, Choose takes_ours) {
    std::string resolved;
    bool ours = true;
    bool keeps = true;
    while (!text.empty()) {
        const std::size_t end = text.find('\n');
        const std::string_view line = text.substr(0, end == text.npos ? end : end + 1);
        text.remove_prefix(line.size());
        if (line.starts_with("<<<<<<<")) {
            keeps = ours = takes_ours();
        } else if (line.starts_with("=======")) {
            keeps = !ours;
        } else if (line.starts_with(">>>>>>>")) {
            keeps = true;
        } else if (keeps) {
            resolved += line;
        }
    }
    return resolved;
}

}  // namespace rondo::fuzz
