#include "lsp/protocol/framing.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <new>

namespace rondo::lsp {
namespace {

// In lower case, without white space. Of a long line only the end is kept.
std::optional<std::string> read_header_line(const ReadBytes& read) {
    constexpr std::size_t kept = 256;
    std::string line;
    for (char byte = 0; read({&byte, 1}) == 1;) {
        if (byte == '\n') return line;
        if (byte == '\r' || byte == ' ' || byte == '\t') continue;
        if (line.size() == 2 * kept) line.erase(0, kept);
        line += static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
    }
    return std::nullopt;
}

// What is left of a message whose length was wrong may stand before the header.
std::optional<std::uint64_t> length_in(std::string_view line) {
    constexpr std::string_view name = "content-length:";
    const std::size_t at = line.rfind(name);
    if (at == std::string_view::npos) return std::nullopt;
    std::uint64_t length = 0;
    const char* end = line.data() + line.size();
    const auto [stop, error] = std::from_chars(line.data() + at + name.size(), end, length);
    return error == std::errc() && stop == end ? std::optional(length) : std::nullopt;
}

// Memory is taken only as the bytes arrive. A body that is too large is read and dropped.
std::optional<Result<Json>> read_body(const ReadBytes& read, std::uint64_t length) {
    Result<> status;
    if (length > largest_message) {
        status = Diagnostic{"too-large", "the message has " + std::to_string(length) +
                                             " bytes, and the limit is " +
                                             std::to_string(largest_message)};
    }
    std::string body;
    char part[16384];
    while (length != 0) {
        const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(length, sizeof part));
        if (read({part, size}) != size) return std::nullopt;
        length -= size;
        try {
            if (status) body.append(part, size);
        } catch (const std::bad_alloc&) {
            status = out_of_memory();
        }
    }
    return status ? parse_json(body) : status.error();
}

}  // namespace

std::optional<Result<Json>> read_message(const ReadBytes& read) try {
    std::optional<std::uint64_t> length;
    bool has_headers = false;
    while (const std::optional<std::string> line = read_header_line(read)) {
        if (line->empty() && length) return read_body(read, *length);
        if (line->empty() && has_headers)
            return Diagnostic{"invalid-json", "the message has no valid Content-Length header"};
        has_headers = !line->empty();
        if (const std::optional<std::uint64_t> found = length_in(*line)) length = found;
    }
    return std::nullopt;
} catch (const std::bad_alloc&) {
    return out_of_memory();
}

std::string framed(const Json& message) {
    const std::string body = to_text(message);
    return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

}  // namespace rondo::lsp
