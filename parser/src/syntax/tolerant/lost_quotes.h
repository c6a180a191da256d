// Whether a string has lost a quote, and so runs on over code, judged by what stands around it.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/diagnostic.h"

namespace rondo::detail {

// Whether one of the quotes of `string` seems to belong to another string. The span reaches from
// one `"` to the next, both included.
bool seems_to_lack_a_quote(std::string_view text, Span string) noexcept;

// Whether the `"` at `quote` follows other text directly, as the one that ends a string does.
bool seems_to_end_a_string(std::string_view text, std::uint32_t quote) noexcept;

// Where the string that opens at `quote` most likely should have ended.
std::uint32_t likely_end_of_string(std::string_view text, std::uint32_t quote) noexcept;

}  // namespace rondo::detail
