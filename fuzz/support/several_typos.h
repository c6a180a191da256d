// How well the tolerant parse reports five typos in one text.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "support/typo_maker.h"

namespace rondo::fuzz {

struct ReportScore {
    std::size_t typos = 0;
    // An error, or one of its first two notes, is on the typo's line. An error counts for one typo.
    std::size_t reported = 0;
    // An error that reports no typo is put down to the nearest one.
    std::size_t errors = 0;

    // At least 90% reported, with at most 1.2 errors for each typo.
    [[nodiscard]] bool meets_goal() const {
        return 10 * reported >= 9 * typos && 10 * errors <= 12 * typos;
    }
};

struct ReportScores {
    std::array<ReportScore, std::size(typo_kinds)> by_kind{};
    std::size_t files = 0;  // that had room for five typos
    // One line for each text with a typo that was not reported, or with an error too many.
    std::vector<std::string> misses{};

    [[nodiscard]] ReportScore total() const;
};

// Makes five typos on separate lines of the document, `rounds` times. Each is of a kind drawn
// evenly, at a place drawn evenly from those of its kind, and breaks the text on its own.
void score_five_typos(const Document& document, Random& random, std::size_t rounds,
                      ReportScores& scores);

}  // namespace rondo::fuzz
