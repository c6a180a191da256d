// `file:` URIs, and the paths that they name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rondo::lsp {

enum class PathStyle : std::uint8_t {
    posix,
    windows,
#ifdef _WIN32
    native = windows,
#else
    native = posix,
#endif
};

// The normalised path. Empty for a URI that names no file, such as that of an untitled buffer.
std::string path_of_uri(std::string_view uri, PathStyle style = PathStyle::native);
// The path must be absolute.
std::string uri_of_path(std::string_view path);

}  // namespace rondo::lsp
