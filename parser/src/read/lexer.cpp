// Trivia, identifiers and numbers. The quoted tokens are in quoted.cpp.
#include "read/lexer.h"

#include <cstring>

#include "read/block_comment.h"
#include "read/number.h"
#include "rondo/detail/unicode.h"
#include "simd/block.h"
#include "text/between.h"

namespace rondo::detail {

bool Lexer::skip_text(KernelTable::Skip skip_blocks, char stop, char other_stop) noexcept {
    const char* scan = end - at <= block_size ? at : skip_blocks(at, end - block_size);
    while (scan != end && *scan != stop && *scan != other_stop) {
        const std::uint32_t size = is_ascii(*scan) ? 1 : decode_utf8(scan, end).size;
        if (size == 0) [[unlikely]] {
            fail(Problem::invalid_utf8, scan, scan + 1, nullptr);
            if (!passes_fault()) return false;
            ++scan;
        }
        scan += size;
    }
    at = scan;
    return true;
}

bool Lexer::skip_line_comment() noexcept {
    at += 2;
    if (!skip_text(kernel.to_line_end, '\n', '\n')) return false;
    if (at != end && at[-1] == '\r') --at;
    return true;
}

bool Lexer::skip_block_comment() noexcept {
    const char* start = at;
    bool is_utf8 = true;
    const BlockCommentEnd found = scan_block_comment(start, end, [&](const char* from) {
        at = from;
        is_utf8 = skip_text(kernel.to_star_or_slash, '*', '/');
        return is_utf8 ? at : end;
    });
    if (!is_utf8) return false;
    at = found.at;
    if (found.open_levels != 0) {
        return fail(
            Problem::unclosed_comment, start, start + 2,
            found.open_levels == 1
                ? "this comment is never closed"
                : "this comment is never closed: each `/*` inside it needs a `*/` of its own");
    }
    return true;
}

bool Lexer::skip_some_trivia() noexcept {
    for (;;) {
        const char* scan = at;
        if (scan != end && *scan == '\n') ++scan;
        while (end - scan >= 4 && std::memcmp(scan, "    ", 4) == 0) scan += 4;
        while (scan != end && (*scan == ' ' || *scan == '\t')) ++scan;
        at = scan;
        if (sees_token()) return true;
        const Character c = decode_utf8(scan, end);
        if (is_white_space(c.value)) {
            at += c.size;
        } else if (c.value == '/' && (peek(1) == '/' || peek(1) == '*')) {
            if (!skip_comment()) return false;
            if (!storage.comments.push_back({offset(scan), offset(at)})) {
                return fail(Problem::out_of_memory);
            }
        } else {
            return true;
        }
    }
}

std::string_view Lexer::peek_identifier() const noexcept {
    if (sees("r#")) {
        const char* last = skip_identifier_characters(at + 2, end, true);
        return text_between(at, last == at + 2 ? at : last);
    }
    if (peek() == 'r' && peek(1) == '"') return {};
    if (peek() == 'b' && (sees("b\"") || sees("b'") || sees("br\"") || sees("br#"))) return {};
    if (!starts_identifier(decode_utf8(at, end).value)) return {};
    return text_between(at, skip_identifier_characters(at, end, false));
}

bool Lexer::sees_number() const noexcept {
    const char c = peek();
    if (is_digit(c) || c == '-' || c == '+') return true;
    if (c == '.') return peek(1) != '.';
    if (c == 'b') return peek(1) == '\'';
    return (c == 'i' || c == 'N') && is_float_word(peek_identifier());
}

bool Lexer::read_number(Node& node) noexcept {
    const char* start = at;
    ScannedNumber number;
    if (take('b')) {
        char32_t byte = 0;
        if (!read_single(Literal::byte, byte)) return false;
        number.integer.low = byte;
    } else {
        if (!scan_number(at, end, number, fault)) return false;
        at = number.end;
    }
    node.length = length_byte(at - start);
    if (number.is_float) {
        node.tag = static_cast<std::uint8_t>(Kind::floating);
        node.floating = number.floating;
        return true;
    }
    const WideInteger& integer = number.integer;
    node.tag = static_cast<std::uint8_t>(Kind::integer);
    node.integer = static_cast<std::int64_t>(integer.negative ? 0 - integer.low : integer.low);
    // Too wide for the node: it is read again from the text when someone asks for it.
    if (integer.high != 0 || (node.integer < 0) != integer.negative) node.tag |= Node::rare;
    return true;
}

}  // namespace rondo::detail
