// The inline half of Writer. Include "rondo/writer.h" instead.
#pragma once

#include <cstring>
#include <utility>

#include "rondo/detail/inlining.h"
#include "rondo/writer.h"

namespace rondo {
namespace detail {

constexpr bool is_literal_name_byte(char c, bool is_first) noexcept {
    return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' ||
           (!is_first && c >= '0' && c <= '9');
}

// Whether an array is an ASCII identifier and its terminator. A fold, unlike a loop, is sure to
// leave no code behind for a literal.
template <std::size_t... index>
RONDO_INLINE bool is_literal_name(const char* name, std::index_sequence<index...>) noexcept {
    return (is_literal_name_byte(name[index], index == 0) && ...) && name[sizeof...(index)] == 0;
}

}  // namespace detail

RONDO_INLINE bool Writer::is_ready(std::size_t size) const noexcept {
    return lead_.size <= short_lead && out_.has_room(size + slack);
}

RONDO_INLINE char* Writer::put_short_lead() noexcept {
    const Lead lead = lead_;
    char* const at = out_.at();
    // Offset 0 is the single space, or nothing, which most values have before them.
    if (lead.offset == 0) {
        *at = ' ';
    } else {
        std::memcpy(at, white_space_ + lead.offset, short_lead);
    }
    return at + lead.size;
}

RONDO_INLINE Writer& Writer::end_field_name(char* at) noexcept {
    *at = ':';
    lead_ = space_;
    expect_ = Expect::field_value;
    out_.advance_to(at + 1);
    return *this;
}

template <std::size_t size>
RONDO_INLINE Writer& Writer::field(const char (&name)[size]) noexcept {
    if constexpr (size > 1 && size <= 32) {
        if (detail::is_literal_name(name, std::make_index_sequence<size - 1>()) &&
            expect_ == Expect::field && is_ready(size)) {
            char* const at = put_short_lead();
            std::memcpy(at, name, size);
            return end_field_name(at + size - 1);
        }
    }
    return field(std::string_view(name));
}

template <std::size_t size, class T>
RONDO_INLINE Writer& Writer::field(const char (&name)[size], const T& content) noexcept {
    return field(name).value(content);
}

}  // namespace rondo
