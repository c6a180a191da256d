// Where a bracket or a quote lost its partner, judged by lines and indentation.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/diagnostic.h"

namespace rondo::detail {

struct Suspect {
    Span span;
    std::string message;
};

// The likeliest causes first, at most two. The text is RON as far as `fault`.
std::vector<Suspect> find_lost_partners(std::string_view text, std::uint32_t fault);

}  // namespace rondo::detail
