#include "bind/ranges.h"

#include <cfloat>
#include <cmath>

#include "bind/report.h"
#include "compact.h"
#include "rondo/detail/heap_guard.h"

namespace rondo::detail::binding {

bool is_within(const MemberRules& rules, double number, bool is_single) noexcept {
    const auto rounded = [is_single](double exact) {
        const bool is_float = is_single && std::fabs(exact) <= FLT_MAX;
        return is_float ? static_cast<double>(static_cast<float>(exact)) : exact;
    };
    return (!rules.least.is_set || rounded(number) >= rounded(rules.least.value)) &&
           (!rules.most.is_set || rounded(number) <= rounded(rules.most.value));
}

const Node* next_outside(const MemberRules& rules, bool is_single, const Tree* tree, const Node* at,
                         const Node* end) noexcept {
    while (at != end) {
        double number = 0;
        if (ValueAccess::make(tree, at).read(number) && !is_within(rules, number, is_single)) break;
        at = at->kind() == Kind::structure || at->kind() == Kind::map ? at->next() : at + 1;
    }
    return at;
}

RONDO_COMPACT std::string range_end_text(double bound, bool is_single) {
    constexpr double exact_integers = 9007199254740992.0;
    if (std::fabs(bound) <= exact_integers && bound == std::trunc(bound)) {
        return std::to_string(static_cast<std::int64_t>(bound));
    }
    Writer out({.style = Style::compact});
    const Result<std::string_view> text =
        (is_single ? out.value(static_cast<float>(bound)) : out.value(bound)).text();
    if (!text) RONDO_THROW_OUT_OF_MEMORY;
    return std::string(*text);
}

RONDO_COMPACT std::string expected_range(const MemberRules& rules, bool is_single) {
    const std::string least = range_end_text(rules.least.value, is_single);
    const std::string most = range_end_text(rules.most.value, is_single);
    const std::string range = !rules.most.is_set    ? "of at least " + least
                              : !rules.least.is_set ? "of at most " + most
                                                    : joined({"from ", least, " to ", most});
    return "expected a number " + range;
}

}  // namespace rondo::detail::binding
