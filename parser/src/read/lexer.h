// Reads single tokens, and the white space and comments between them, checking every bound.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "read/escape.h"
#include "read/fault.h"
#include "simd/kernel.h"
#include "storage.h"

namespace rondo::detail {

constexpr std::uint8_t length_byte(std::ptrdiff_t length) noexcept {
    return length < Node::overflow ? static_cast<std::uint8_t>(length) : Node::overflow;
}

// Each function that returns false has set `fault`. Those that take a node fill in its tag and
// content, and leave its `begin` and field as they are.
class Lexer {
public:
    Lexer(Storage& storage, const KernelTable& kernel) noexcept
        : storage(storage),
          kernel(kernel),
          text(storage.input.data()),
          end(text + storage.input.size()),
          at(text) {}

    // NUL past the end, which starts no token.
    [[nodiscard]] char peek(std::ptrdiff_t ahead = 0) const noexcept {
        return end - at > ahead ? at[ahead] : '\0';
    }
    template <std::size_t size>
    [[nodiscard]] bool sees(const char (&token)[size]) const noexcept {
        return static_cast<std::size_t>(end - at) >= size - 1 &&
               std::memcmp(at, token, size - 1) == 0;
    }
    bool take(char c) noexcept {
        if (peek() != c) return false;
        ++at;
        return true;
    }
    [[nodiscard]] std::uint32_t offset(const char* place) const noexcept {
        return static_cast<std::uint32_t>(place - text);
    }

    bool fail(Problem problem, const char* message = nullptr) noexcept {
        return fail(problem, at, at, message);
    }
    bool fail(Problem problem, const char* from, const char* to, const char* message) noexcept {
        fault = {problem, from, to, message};
        return false;
    }

    // Skips white space, and lists the comments on the way.
    bool skip_trivia() noexcept { return sees_token() || skip_some_trivia(); }

    // Moves past the comment whose `//` or `/*` is at `at`, without listing it. The LF or CRLF
    // after a `//` comment is not part of it.
    bool skip_comment() noexcept {
        return at[1] == '/' ? skip_line_comment() : skip_block_comment();
    }

    // The identifier at `at` as written, with its `r#`. Empty if there is none, as before the
    // `r`, `b` or `br` of a literal.
    [[nodiscard]] std::string_view peek_identifier() const noexcept;
    // Whether a number, a byte literal, `inf` or `NaN` starts at `at`.
    [[nodiscard]] bool sees_number() const noexcept;

    // Reads the number or byte literal at `at`.
    bool read_number(Node& node) noexcept;
    // Reads the string or byte string at `at`, raw or not. `node.begin` must be set.
    bool read_string(Node& node) noexcept;
    // Reads the character whose `'` is at `at`.
    bool read_character(Node& node) noexcept;

    Storage& storage;
    const KernelTable& kernel;
    const char* const text;
    const char* const end;
    const char* at;
    Fault fault;
    // For the tokenizer, which only needs to know where a token ends. Strings are then not decoded,
    // and a wrong escape or byte inside a string or comment is passed over.
    bool only_measures = false;
    Fault first_passed_fault;

private:
    // Whether what comes next is surely no trivia.
    [[nodiscard]] bool sees_token() const noexcept {
        const char c = peek();
        return c > ' ' && c != '/' && c < 0x7F;
    }
    // Whether to read on after the fault that was just set.
    bool passes_fault() noexcept {
        if (first_passed_fault.problem == Problem::none) first_passed_fault = fault;
        return only_measures;
    }
    bool skip_some_trivia() noexcept;
    bool skip_line_comment() noexcept;
    bool skip_block_comment() noexcept;
    // Moves to the next `stop` or `other_stop`, or to the end. False at bytes that are not UTF-8.
    bool skip_text(KernelTable::Skip skip_blocks, char stop, char other_stop) noexcept;

    bool read_quoted(Node& node, Literal literal) noexcept;
    bool read_raw(Node& node) noexcept;
    bool read_single(Literal literal, char32_t& value) noexcept;
    bool keep_decoded(const char* bytes, std::size_t size) noexcept;
};

}  // namespace rondo::detail
