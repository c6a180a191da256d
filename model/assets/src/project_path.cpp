#include "rondo/detail/project_path.h"

#include <algorithm>

#include "rondo/path.h"

namespace rondo::detail {

std::string with_forward_slashes(std::string_view written) {
    std::string text(written);
    std::replace(text.begin(), text.end(), '\\', '/');
    return text;
}

std::optional<std::string> project_path(std::string_view written) {
    std::string text = path::normalise(with_forward_slashes(written));
    const bool has_drive = text.size() > 1 && text[1] == ':';
    if (has_drive || text.starts_with('/') || text == ".." || text.starts_with("../") ||
        text.find('\0') != std::string::npos) {
        return std::nullopt;
    }
    return text;
}

}  // namespace rondo::detail
