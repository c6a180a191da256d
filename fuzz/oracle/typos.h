// How well Rondo and the crate locate one-character typos.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "support/typo_maker.h"

namespace rondo::oracle {

struct TypoScore {
    std::size_t typos = 0;
    // Rondo's place lies within the crate's span, ends included.
    std::size_t within_crate_span = 0;
    // Rondo's error, or one of its first two notes, is on the line of the typo.
    std::size_t line_named = 0;
    // The crate's span starts or ends on that line.
    std::size_t line_named_by_crate = 0;

    TypoScore& operator+=(const TypoScore& other);
};

struct TypoScores {
    std::array<TypoScore, std::size(fuzz::typo_kinds)> by_kind{};
    // One line for each typo that failed either test.
    std::vector<std::string> misses{};

    [[nodiscard]] TypoScore total() const;
};

// Makes up to `count` typos of each kind, one at a time, at places drawn evenly from the document's
// punctuation. A typo that leaves the text valid, such as a dropped trailing comma, does not count.
void score_typos(const Document& document, fuzz::Random& random, std::size_t count,
                 TypoScores& scores);

}  // namespace rondo::oracle
