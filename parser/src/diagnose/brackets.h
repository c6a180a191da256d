// Where a bracket, a quote or a value was lost, judged by lines and indentation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "rondo/diagnostic.h"

namespace rondo::detail {

// A place that may be the cause of an error, with the words of its note.
struct Suspect {
    Span span;
    std::string message;
};

struct LostPartner {
    std::optional<Suspect> suspect;
    // Whether some kind of bracket opens more or less often than it closes, in the whole text.
    bool is_unbalanced = false;
};

// Looks for the bracket, quote or value whose loss made the parser stop at the offset `fault`. The
// text must be RON up to there. It takes one pass.
LostPartner find_lost_partner(std::string_view text, std::uint32_t fault);

}  // namespace rondo::detail
