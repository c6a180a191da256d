// Rondo against the `ron` crate on one text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rondo::oracle {

// A known difference is granted only if the two agree, value for value, once that form alone has
// been rewritten. So it cannot hide another fault in the same text.
enum class Outcome : std::uint8_t {
    both_accept,
    both_reject,
    byte_order_mark,
    spaced_range,            // 1 .. 2
    byte_in_unwrapped_some,  // Some(b'\xff','a') under unwrap_variant_newtypes
    some_without_brackets,   // Some 5 under implicit_some; the only one that Rondo rejects
    too_deep,
    unexplained,
};

inline constexpr std::string_view outcome_names[] = {"both accept",
                                                     "both reject",
                                                     "byte-order mark",
                                                     "white space in a range",
                                                     "byte literal in an unwrapped Some",
                                                     "Some without brackets",
                                                     "too deep for the crate",
                                                     "unexplained"};

struct Comparison {
    Outcome outcome = Outcome::unexplained;
    std::string problem{};  // if unexplained
};

// Compares the verdict and every value. If both accept, it also writes the document in one of
// several ways, and requires the crate to read the same values from that.
Comparison compare(std::string_view text);

}  // namespace rondo::oracle
