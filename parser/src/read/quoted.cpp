// The lexer's quoted tokens: strings, byte strings, characters and bytes.
#include <cstring>

#include "read/lexer.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail {

bool Lexer::keep_decoded(const char* bytes, std::size_t size) noexcept {
    return only_measures || storage.decoded_block.append(bytes, size) ||
           fail(Problem::out_of_memory);
}

bool Lexer::read_string(Node& node) noexcept {
    const char* start = at;
    const bool is_bytes = take('b');
    node.tag = static_cast<std::uint8_t>(is_bytes ? Kind::bytes : Kind::string);
    const bool closed =
        take('r') ? read_raw(node) : read_quoted(node, is_bytes ? Literal::bytes : Literal::string);
    if (!closed) {
        fault.token = start;
        return false;
    }
    node.extent.end = offset(at);
    // Content in place starts `extra` bytes into the token.
    if (node.extent.extra != 1) node.tag |= Node::rare;
    return true;
}

bool Lexer::read_quoted(Node& node, Literal literal) noexcept {
    const char* run = ++at;
    const char* start = text + node.begin;
    if (!skip_text(kernel.to_quote_or_backslash, '"', '\\')) return false;
    node.extent.extra = static_cast<std::uint32_t>(run - start);
    if (take('"')) return true;

    Array<char>& decoded = storage.decoded_block;
    const std::size_t header = decoded.size();
    std::uint32_t size = 0;
    if (!keep_decoded("size", sizeof size)) return false;
    for (const char* quote = run; peek() != '"';) {
        if (end - at < 2) {
            return fail(Problem::unclosed_string, start, quote, "this string is never closed");
        }
        Escape escape = scan_escape(at, end, literal, fault);
        if (escape.end == nullptr) [[unlikely]] {
            if (!passes_fault()) return false;
            escape.end = at + 1;
        }
        if (!keep_decoded(run, static_cast<std::size_t>(at - run)) ||
            !keep_decoded(escape.bytes, escape.size)) {
            return false;
        }
        run = at = escape.end;
        if (!skip_text(kernel.to_quote_or_backslash, '"', '\\')) return false;
    }
    if (!keep_decoded(run, static_cast<std::size_t>(at++ - run))) return false;
    if (only_measures) return true;
    size = static_cast<std::uint32_t>(decoded.size() - header - sizeof size);
    std::memcpy(decoded.data() + header, &size, sizeof size);
    node.tag |= Node::rare | Node::decoded;
    node.extent.extra = static_cast<std::uint32_t>(header);
    return true;
}

bool Lexer::read_raw(Node& node) noexcept {
    const char* start = text + node.begin;
    std::size_t hashes = 0;
    while (take('#')) ++hashes;
    if (!take('"')) {
        return fail(Problem::invalid_identifier,
                    "expected the `\"` of a raw string, or the name of a raw identifier");
    }
    const char* content = at;
    node.extent.extra = static_cast<std::uint32_t>(content - start);
    for (;;) {
        if (!skip_text(kernel.to_quote_or_backslash, '"', '\\')) return false;
        if (take('\\')) continue;
        if (!take('"')) {
            return fail(Problem::unclosed_string, start, content,
                        "this raw string is never closed: it ends at a `\"` with as many `#` as "
                        "it opens with");
        }
        std::size_t found = 0;
        while (found < hashes && take('#')) ++found;
        if (found == hashes) return true;
    }
}

bool Lexer::read_single(Literal literal, char32_t& value) noexcept {
    const char* quote = at++;
    const bool is_byte = literal == Literal::byte;
    if (peek() == '\\' && end - at >= 2) {
        const Escape escape = scan_escape(at, end, literal, fault);
        if (escape.end == nullptr) return false;
        value = is_byte ? byte_of(escape.bytes[0])
                        : decode_utf8(escape.bytes, escape.bytes + escape.size).value;
        at = escape.end;
    } else if (at != end) {
        const Character c = decode_utf8(at, end);
        if (c.size == 0) return fail(Problem::invalid_utf8, at, at + 1, nullptr);
        if (is_byte && c.size > 1) {
            return fail(Problem::invalid_character, at, at + c.size,
                        "`%` is not ASCII, so it is no single byte");
        }
        value = c.value;
        at += c.size;
    }
    if (take('\'')) return true;
    const bool is_empty = at - quote == 2 && quote[1] == '\'';
    return fail(Problem::invalid_character,
                is_empty ? "single quotes hold exactly one character; an empty string is `\"\"`"
                         : "expected `'`: single quotes hold exactly one character, and text "
                           "takes double quotes");
}

bool Lexer::read_character(Node& node) noexcept {
    char32_t value = 0;
    if (!read_single(Literal::character, value)) return false;
    node.tag = static_cast<std::uint8_t>(Kind::character);
    node.extent = {offset(at), value};
    return true;
}

}  // namespace rondo::detail
