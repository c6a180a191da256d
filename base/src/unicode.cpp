#include "rondo/detail/unicode.h"

#include <algorithm>
#include <cstring>
#include <iterator>

#include "xid_tables.h"

namespace rondo::detail {
namespace {

std::uint32_t xid_class(char32_t c) noexcept {
    const std::uint32_t* edge =
        std::upper_bound(std::begin(xid_edges), std::end(xid_edges), std::uint32_t{c} << 2 | 3);
    return edge == std::begin(xid_edges) ? 0 : edge[-1] & 3;
}

}  // namespace

const char* find_invalid_utf8(const char* at, const char* end) noexcept {
    while (at != end) {
        if (std::uint64_t word = 0; end - at >= 8) {
            std::memcpy(&word, at, 8);
            if ((word & 0x8080808080808080) == 0) {
                at += 8;
                continue;
            }
        }
        const Character c = decode_utf8(at, end);
        if (c.size == 0) break;
        at += c.size;
    }
    return at;
}

bool starts_identifier(char32_t c) noexcept {
    return c < 0x80 ? is_letter(static_cast<char>(c)) || c == '_' : xid_class(c) == 2;
}

bool continues_identifier(char32_t c) noexcept {
    return c < 0x80 ? is_word_byte(static_cast<char>(c)) : xid_class(c) != 0;
}

const char* skip_identifier_characters(const char* at, const char* end, bool raw) noexcept {
    while (at != end) {
        if (is_word_byte(*at) || (raw && (*at == '.' || *at == '+' || *at == '-'))) {
            ++at;
            continue;
        }
        const Character c = decode_utf8(at, end);
        if (c.size < 2 || !continues_identifier(c.value)) break;
        at += c.size;
    }
    return at;
}

}  // namespace rondo::detail
