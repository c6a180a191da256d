#include "read/headers.h"

namespace rondo::detail {
namespace {

bool expect_in_header(Lexer& lexer, char c, const char* message) noexcept {
    return lexer.skip_trivia() && (lexer.take(c) || lexer.fail(Problem::invalid_header, message));
}

bool read_extension(Lexer& lexer) noexcept {
    const std::string_view word = lexer.peek_identifier();
    if (word.empty()) return lexer.fail(Problem::invalid_header, "expected an extension's name");
    const char* start = lexer.at;
    lexer.at += word.size();
    for (const auto& [name, flag] : known_extensions) {
        if (name == word.substr(word.starts_with("r#") ? 2 : 0)) {
            lexer.storage.extensions.*flag = true;
            return true;
        }
    }
    return lexer.fail(Problem::unknown_extension, start, lexer.at, "there is no extension `%`");
}

bool read_extensions(Lexer& lexer) noexcept {
    if (!expect_in_header(lexer, '(', "expected `(` after `enable`") || !lexer.skip_trivia()) {
        return false;
    }
    do {
        if (!read_extension(lexer) || !lexer.skip_trivia()) return false;
        if (!lexer.take(',')) break;
        if (!lexer.skip_trivia()) return false;
    } while (lexer.peek() != ')');
    return expect_in_header(lexer, ')', "expected `,` or `)` after an extension's name");
}

bool read_header_string(Lexer& lexer, Node& node) noexcept {
    if (!expect_in_header(lexer, '=', "expected `=` and a string") || !lexer.skip_trivia()) {
        return false;
    }
    if (lexer.peek() != '"' && !lexer.sees("r\"") && !lexer.sees("r#")) {
        return lexer.fail(Problem::invalid_header, "expected a string");
    }
    node.begin = lexer.offset(lexer.at);
    return lexer.read_string(node);
}

bool read_header_body(Lexer& lexer) noexcept {
    const std::string_view word = lexer.peek_identifier();
    const char* start = lexer.at;
    lexer.at += word.size();
    if (word == "enable") return read_extensions(lexer);
    if (word == "type") return read_header_string(lexer, lexer.storage.type_header);
    if (word == "schema") return read_header_string(lexer, lexer.storage.schema_header);
    return lexer.fail(Problem::invalid_header, start, lexer.at,
                      "a header is `enable(...)`, `type = \"...\"` or `schema = \"...\"`");
}

}  // namespace

bool read_header(Lexer& lexer) noexcept {
    constexpr const char* opening = "a header starts with `#![`, and a comment with `//`";
    const char* start = lexer.at++;
    if (!expect_in_header(lexer, '!', opening) || !expect_in_header(lexer, '[', opening) ||
        !lexer.skip_trivia() || !read_header_body(lexer) ||
        !expect_in_header(lexer, ']', "expected the `]` that ends the header")) {
        if (lexer.fault.token == nullptr) lexer.fault.token = start;
        return false;
    }
    return lexer.storage.headers.push_back({lexer.offset(start), lexer.offset(lexer.at)}) ||
           lexer.fail(Problem::out_of_memory);
}

bool read_headers(Lexer& lexer) noexcept {
    while (lexer.skip_trivia()) {
        if (lexer.peek() != '#') return true;
        if (!read_header(lexer)) return false;
    }
    return false;
}

}  // namespace rondo::detail
