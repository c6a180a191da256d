#include "lsp/protocol/uri.h"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "rondo/path.h"

namespace rondo::lsp {
namespace {

std::string without_escapes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = text.data() + at + 1;
        const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                               std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        plain += is_escape ? static_cast<char>(byte) : text[at];
        at += is_escape ? 2 : 0;
    }
    return plain;
}

bool starts_with_drive(std::string_view path) {
    return path.size() >= 2 && std::isalpha(static_cast<unsigned char>(path[0])) != 0 &&
           path[1] == ':';
}

}  // namespace

std::string path_of_uri(std::string_view uri, PathStyle style) {
    if (!uri.starts_with("file:/")) return {};
    std::string path = without_escapes(uri.substr(5));
    if (path.starts_with("//localhost/")) path.erase(0, 11);
    if (path.starts_with("///")) path.erase(0, 2);
    if (path.find('\0') != std::string::npos) return {};
    // Only Windows has paths that name a server.
    if (style == PathStyle::posix) return path.starts_with("//") ? "" : path::normalise(path);
    std::replace(path.begin(), path.end(), '\\', '/');
    if (path.starts_with("//")) return "/" + path::normalise(path.substr(1));
    if (!starts_with_drive(std::string_view(path).substr(1))) return path::normalise(path);
    // Editors differ in the case of the drive's letter.
    path[1] = static_cast<char>(std::tolower(static_cast<unsigned char>(path[1])));
    return path::normalise(path.substr(1));
}

std::string uri_of_path(std::string_view path) {
    std::string uri = path.starts_with("//") ? "file:" : "file://";
    if (starts_with_drive(path)) {
        uri.append("/").append(path.substr(0, 2));
        path.remove_prefix(2);
    }
    for (const char each : path) {
        const auto byte = static_cast<unsigned char>(each);
        if ((byte < 0x80 && std::isalnum(byte) != 0) ||
            std::string_view("/-._~").find(each) != std::string_view::npos) {
            uri += each;
        } else {
            constexpr std::string_view digits = "0123456789ABCDEF";
            uri += {'%', digits[byte / 16], digits[byte % 16]};
        }
    }
    return uri;
}

}  // namespace rondo::lsp
