// Strings, for the fast loop.
#pragma once

#include <bit>
#include <cstring>

#include "read/escape.h"
#include "rondo/detail/array.h"
#include "rondo/detail/node.h"
#include "simd/text_scan.h"

namespace rondo::detail {

// The first `"`, `\` or byte that is not ASCII. It may stop sooner, past the limit.
template <class Simd>
RONDO_INLINE const char* skip_plain_text(const char* at, const char* limit) noexcept {
    std::size_t plain = Simd::plain_length(at);
    while (plain == block_size && at < limit) [[unlikely]] {
        at += block_size;
        plain = Simd::plain_length(at);
    }
    return at + plain;
}

// The same for the `content` of a field's string. The opening quote is the first stop in the two
// blocks at `name`, and scanning from there need not wait for the length of the name.
template <class Simd>
RONDO_INLINE const char* skip_plain_field(const char* name, const char* content,
                                          const char* limit) noexcept {
    if constexpr (Simd::has_wide_vectors) {
        const std::uint64_t second = Simd::string_stops(name + block_size);
        std::uint64_t stops = Simd::string_stops(name) | second << 32;
        stops &= stops - 1;
        if (stops != 0) [[likely]] {
            return name + static_cast<unsigned>(std::countr_zero(stops));
        }
        content = name + 2 * block_size;
        if (content >= limit) return content;
    }
    return skip_plain_text<Simd>(content, limit);
}

// Reads a string whose content starts at `run` and is plain up to `at`. Returns its closing quote,
// with the node's tag and `extra` set, or null to leave the string to the Reader.
template <class Simd>
RONDO_INLINE const char* finish_string(const char* run, const char* at, const char* limit,
                                       Node* node, Array<char>* decoded) noexcept {
    const std::size_t header = decoded->size();
    const std::size_t first = header + sizeof(std::uint32_t);
    std::size_t used = first;
    for (;;) {
        if (*at != '"' && *at != '\\') at = skip_text_blocks<Simd, '"', '\\'>(at, limit);
        if (*at == '"' && used == first) return at;
        // Whole blocks are copied, so up to one more is written than is kept.
        const auto size = static_cast<std::size_t>(at - run);
        if (used + size + block_size >= decoded->capacity()) return nullptr;
        char* out = decoded->data() + used;
        std::size_t copied = 0;
        do {
            std::memcpy(out + copied, run + copied, block_size);
            copied += block_size;
        } while (copied < size);
        used += size;
        if (*at == '"') break;
        const int byte = *at == '\\' && at < limit ? simple_escape(at[1]) : -1;
        if (byte < 0) return nullptr;
        out[size] = static_cast<char>(byte);
        ++used;
        run = at + 2;
        at = skip_plain_text<Simd>(run, limit);
    }
    const auto size = static_cast<std::uint32_t>(used - first);
    std::memcpy(decoded->data() + header, &size, sizeof size);
    decoded->set_size(used);
    node->tag |= Node::rare | Node::decoded;
    node->extent.extra = static_cast<std::uint32_t>(header);
    return at;
}

}  // namespace rondo::detail
