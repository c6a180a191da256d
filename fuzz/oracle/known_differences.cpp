#include "oracle/known_differences.h"

#include <algorithm>

#include "rondo/parser.h"
#include "support/nesting.h"

namespace rondo::oracle {
namespace {

std::string replaced(const Document& document, const Value& value, std::string_view with) {
    return std::string(document.text()).replace(value.span().begin, value.span().size(), with);
}

std::optional<Rewrite> close_up_range(const Document& document) {
    for (const Value value : document.root().subtree()) {
        if (value.kind() != Kind::range) continue;
        std::string tight(value.range_start().text());
        // `1. ..2` is not `1...2`.
        if (tight.ends_with('.')) tight += '0';
        tight.append(value.range_is_inclusive() ? "..=" : "..").append(value.range_end().text());
        if (tight == value.text()) continue;
        return Rewrite{Outcome::spaced_range, replaced(document, value, tight), value.span().begin};
    }
    return std::nullopt;
}

// To see how many items a `Some(` has, the crate skips ahead, and takes a byte literal for a
// character. `'\x80'` and above is none, so it goes on from the wrong quote.
std::optional<std::string> respell_high_byte(const Document& document) {
    if (!document.extensions().unwrap_variant_newtypes) return std::nullopt;
    std::uint32_t some_end = 0;
    for (const Value value : document.root().subtree()) {
        if (value.kind() == Kind::some || fuzz::is_unwrapped_some(value)) {
            some_end = std::max(some_end, value.span().end);
        }
        if (value.span().begin < some_end && value.text().starts_with("b'") &&
            value.get_or(0) >= 0x80) {
            return replaced(document, value, std::to_string(value.get_or(0)));
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Rewrite> remove_lenient_form(const Document& document) {
    if (document.text().starts_with("\xEF\xBB\xBF")) {
        return Rewrite{Outcome::byte_order_mark, std::string(document.text().substr(3))};
    }
    if (auto rewrite = close_up_range(document)) return rewrite;
    if (auto text = respell_high_byte(document))
        return Rewrite{Outcome::byte_in_unwrapped_some, *text};
    return std::nullopt;
}

bool remove_bracketless_some(std::string& text, const Diagnostic& error) {
    if (error.code != "invalid-some") return false;
    const auto fault = static_cast<std::size_t>(error.place.offset);
    if (text[fault] == '(') return false;
    // Only white space and comments may lie between the word and the fault.
    for (std::size_t end = fault; end >= 4; --end) {
        if (text.compare(end - 4, 4, "Some") != 0) continue;
        const Result<Document> gap = parse('[' + text.substr(end, fault - end) + ']');
        if (!gap || !gap->root().empty()) continue;
        text.replace(end - 4, 4, 4, ' ');
        return true;
    }
    return false;
}

std::size_t nesting_depth(const Document& document) {
    std::size_t depth = 0;
    std::size_t deepest = 0;
    fuzz::visit_values(
        document,
        [&](const Value& value) {
            if (fuzz::has_brackets(value)) deepest = std::max(deepest, ++depth);
        },
        [&](const Value&) { --depth; });
    return deepest;
}

}  // namespace rondo::oracle
