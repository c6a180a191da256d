// How tokens may follow one another, as a state small enough to copy. The search for repairs runs
// many such states at once, which the strict reader, with its nodes, cannot do.
#pragma once

#include <cstdint>
#include <utility>

#include "read/fault.h"

namespace rondo::detail {

// The classes of token that the grammar distinguishes. Those up to `literal` start a value.
enum class Terminal : std::uint8_t {
    opener,
    name,
    some,
    keyword,  // true, None, inf: it can name a field, but no `(` can follow it
    literal,  // also a whole range
    closer,
    comma,
    colon,
    invalid,
    end,
};

constexpr bool is_bracket(Terminal token) noexcept {
    return token == Terminal::opener || token == Terminal::closer;
}

// For a bracket that is missing or wrong, and so matches any other.
inline constexpr char any_closer = '?';

// What reading one token did.
struct GrammarStep {
    Problem problem = Problem::none;  // if set, nothing changed
    const char* message = nullptr;    // as in Fault
};

// The state inside one container. The default is that outside all of them.
struct Nesting {
    // The first item and the token after it settle this.
    enum class Holds : std::uint8_t { unknown, items, fields, entries };
    // What is due next. after_keyword, after_name and after_some follow a value that is one word so
    // far.
    enum class At : std::uint8_t {
        item,
        field_colon,
        value,
        after_value,
        after_keyword,
        after_name,
        after_some,
    };

    char closer = '\0';
    Holds holds = Holds::unknown;
    At at = At::value;
    bool in_key = false;
    bool holds_one_value = false;  // as `Some(` does
    char written_closer = '\0';    // what `closer` was before relax()

    friend constexpr bool operator==(Nesting, Nesting) noexcept = default;

    [[nodiscard]] bool is_root() const noexcept { return closer == '\0'; }
    [[nodiscard]] bool is_past_root() const noexcept { return is_root() && at != At::value; }
    // Whether a `(` would belong to the name before it.
    [[nodiscard]] bool follows_name() const noexcept { return at >= At::after_name; }

    // The state inside a bracket that opens here. Ask before read() takes that bracket.
    [[nodiscard]] Nesting inside(char its_closer, bool unwraps_variants) const noexcept {
        return {its_closer, Holds::unknown, At::item, false,
                at == At::after_some && !unwraps_variants};
    }

    // Takes one token. `bracket` is the closer of a bracket's kind. The caller keeps the stack: it
    // goes inside() after an opener, and back out after a closer.
    GrammarStep read(Terminal token, char bracket) noexcept {
        if (at == At::item) return read_item(token, bracket);
        if (at == At::value) return read_value(token);
        if (at != At::field_colon) return read_after_value(token, bracket);
        if (token != Terminal::colon) return {Problem::expected_colon};
        at = At::value;
        return {};
    }

    // Lifts a rule that the next token breaks, if the fault may lie with what came before it: a
    // `Some` that is used wrongly, or an opening bracket of the wrong kind.
    bool relax(char its_closer) noexcept {
        if (at == At::after_some) {
            at = At::after_value;
        } else if (holds_one_value) {
            holds_one_value = false;
        } else if (holds == Holds::unknown && at >= At::after_value && !is_root()) {
            written_closer = std::exchange(closer, its_closer);
        } else {
            return false;
        }
        return true;
    }

private:
    [[nodiscard]] bool may_be(char its_closer) const noexcept {
        return closer == its_closer || closer == any_closer;
    }

    [[nodiscard]] bool may_close_with(char bracket) const noexcept {
        if (is_root()) return false;
        if (bracket == closer || bracket == written_closer || bracket == any_closer) return true;
        if (closer != any_closer) return false;
        // What reads as fields may be a map whose keys are names.
        if (holds == Holds::fields) return bracket != ']';
        return holds == Holds::unknown || (holds == Holds::entries) == (bracket == '}');
    }

    GrammarStep read_item(Terminal token, char bracket) noexcept {
        if (token == Terminal::closer && may_close_with(bracket)) {
            if (holds_one_value && holds == Holds::unknown) {
                return {Problem::invalid_some, some_needs_value};
            }
            return {};
        }
        if (holds_one_value && holds == Holds::items) {
            return {Problem::invalid_some, some_holds_one_value};
        }
        if (holds != Holds::fields) return read_value(token);
        if (token < Terminal::name || token > Terminal::keyword) return {Problem::expected_field};
        at = At::field_colon;
        return {};
    }

    GrammarStep read_value(Terminal token) noexcept {
        if (token > Terminal::literal) return {Problem::expected_value};
        at = token == Terminal::name      ? At::after_name
             : token == Terminal::some    ? At::after_some
             : token == Terminal::keyword ? At::after_keyword
                                          : At::after_value;
        return {};
    }

    GrammarStep read_after_value(Terminal token, char bracket) noexcept {
        if (token == Terminal::opener && follows_name() && bracket != ']' && bracket != '}') {
            at = At::after_value;
            return {};
        }
        const bool is_first = holds == Holds::unknown;
        if (token == Terminal::colon && is_first && at != At::after_value && may_be(')')) {
            if (holds_one_value) return {Problem::invalid_some, some_holds_no_fields};
            holds = Holds::fields;
            at = At::value;
            return {};
        }
        if (at == At::after_some) return {Problem::invalid_some, some_needs_bracket};
        if (is_root()) return {token == Terminal::end ? Problem::none : Problem::expected_end};
        if (token == Terminal::colon && (in_key || (is_first && may_be('}')))) {
            holds = Holds::entries;
            in_key = false;
            at = At::value;
            return {};
        }
        if (in_key || (is_first && closer == '}')) return {Problem::expected_colon};
        if (token == Terminal::closer && may_close_with(bracket)) return {};
        if (token != Terminal::comma) return {Problem::expected_separator};
        if (is_first) holds = Holds::items;
        in_key = holds == Holds::entries;
        at = At::item;
        return {};
    }
};

}  // namespace rondo::detail
