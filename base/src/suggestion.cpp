#include <algorithm>

#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "rondo/diagnostic.h"

namespace rondo {
namespace {

constexpr std::size_t longest_suggestion = 64;

// Edits between two names. Swapping neighbours is one edit, and a change of case is none.
std::size_t edit_distance(std::string_view a, std::string_view b) noexcept {
    const auto same = [](char x, char y) {
        return x == y || (detail::is_letter(x) && (x ^ y) == 0x20);
    };
    std::size_t rows[3][longest_suggestion + 1] = {};
    for (std::size_t i = 0; i <= a.size(); ++i) {
        std::size_t* row = rows[i % 3];
        const std::size_t* above = rows[(i + 2) % 3];
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            const std::size_t replaced = above[j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1);
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a.size() % 3][b.size()];
}

}  // namespace

void Suggestion::consider(std::string_view candidate) noexcept {
    const auto [shorter, longer] = std::minmax({candidate.size(), misspelt_.size()});
    const std::size_t allowed = longer / 3;
    if (shorter == 0 || longer > longest_suggestion || longer - shorter > allowed) return;
    const std::size_t distance = edit_distance(misspelt_, candidate);
    if (distance <= allowed && distance < distance_ && candidate != misspelt_) {
        best_ = candidate;
        distance_ = distance;
    }
}

std::string Suggestion::hint() const {
    return best_.empty() ? "" : "; did you mean " + detail::in_backticks(best_) + "?";
}

}  // namespace rondo
