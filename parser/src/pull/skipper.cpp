#include "pull/skipper.h"

#include <algorithm>
#include <array>

#include "rondo/detail/unicode.h"

namespace rondo::detail {
namespace {

enum class SkipRole : std::uint8_t { plain, opener, closer, token };

constexpr auto skip_roles = [] {
    std::array<SkipRole, 256> roles{};
    for (std::size_t byte = 0x80; byte < roles.size(); ++byte) roles[byte] = SkipRole::token;
    for (const char c : {'"', '\'', '/', '#'}) roles[byte_of(c)] = SkipRole::token;
    for (const char c : {'(', '[', '{'}) roles[byte_of(c)] = SkipRole::opener;
    for (const char c : {')', ']', '}'}) roles[byte_of(c)] = SkipRole::closer;
    return roles;
}();

// Steps back over `letter`, if that is the byte before.
bool take_back(Lexer& lexer, char letter) noexcept {
    if (lexer.at[-1] != letter) return false;
    --lexer.at;
    return true;
}

bool skip_string(Lexer& lexer) noexcept {
    take_back(lexer, 'r');
    take_back(lexer, 'b');
    Node node{};
    node.begin = lexer.offset(lexer.at);
    lexer.storage.decoded_block.clear();
    return lexer.read_string(node);
}

// They open a raw string if they stand between an `r` and a quote.
bool skip_hashes(Lexer& lexer) noexcept {
    const char* after = std::find_if(lexer.at, lexer.end, [](char c) { return c != '#'; });
    if (lexer.at[-1] == 'r' && after != lexer.end && *after == '"') return skip_string(lexer);
    lexer.at = after;
    return true;
}

}  // namespace

void skip_plain_bytes(Lexer& lexer, std::uint64_t& open) noexcept {
    const char* at = lexer.at;
    for (; at != lexer.end; ++at) {
        const SkipRole role = skip_roles[byte_of(*at)];
        if (role == SkipRole::plain) continue;
        if (role == SkipRole::token || (role == SkipRole::closer && open == 0)) break;
        open = role == SkipRole::opener ? open + 1 : open - 1;
    }
    lexer.at = at;
}

bool skip_token(Lexer& lexer) noexcept {
    const char first = *lexer.at;
    if (first == '"') return skip_string(lexer);
    if (first == '#') return skip_hashes(lexer);
    if (lexer.sees("//") || lexer.sees("/*")) return lexer.skip_comment();
    if (first == '\'') {
        Node node{};
        return take_back(lexer, 'b') ? lexer.read_number(node) : lexer.read_character(node);
    }
    const std::uint32_t size = decode_utf8(lexer.at, lexer.end).size;
    if (size == 0) return lexer.fail(Problem::invalid_utf8, lexer.at, lexer.at + 1, nullptr);
    lexer.at += size;
    return true;
}

}  // namespace rondo::detail
