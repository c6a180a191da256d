#include "syntax/tolerant/lost_quotes.h"

#include <algorithm>

#include "rondo/detail/unicode.h"

namespace rondo::detail {
namespace {

// Looking no further keeps the time linear in a text that is one line.
constexpr std::size_t longest_line_searched = 1'000;

bool has_odd_quotes(std::string_view line) noexcept {
    bool is_odd = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '\\' || (!is_odd && line.substr(at).starts_with("'\"'"))) {
            ++at;
        } else if (line[at] == '"') {
            is_odd = !is_odd;
        }
    }
    return is_odd;
}

bool can_follow_a_string(std::string_view rest) noexcept {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
    return rest.empty() || rest.starts_with("//") || rest.starts_with("/*") ||
           std::string_view(",:)]}\r\n").find(rest[0]) != std::string_view::npos;
}

}  // namespace

bool seems_to_lack_a_quote(std::string_view text, Span string) noexcept {
    const std::string_view rest = text.substr(string.end, longest_line_searched);
    const bool spans_lines = text.substr(string.begin, string.size()).find('\n') != text.npos;
    const bool starts_well = !seems_to_end_a_string(text, string.begin);
    if (starts_well && !spans_lines && can_follow_a_string(rest)) return false;
    if (spans_lines && (!starts_well || !can_follow_a_string(rest))) return true;
    const std::size_t line_end = rest.find('\n');
    if (line_end == rest.npos && rest.size() == longest_line_searched) {
        return is_word_byte(rest[0]);
    }
    return has_odd_quotes(rest.substr(0, line_end));
}

bool seems_to_end_a_string(std::string_view text, std::uint32_t quote) noexcept {
    if (quote == 0 || text.substr(0, quote) == byte_order_mark) return false;
    return std::string_view("([{,: \t\r\n").find(text[quote - 1]) == std::string_view::npos;
}

std::uint32_t likely_end_of_string(std::string_view text, std::uint32_t quote) noexcept {
    std::size_t at = quote + 1;
    // Brackets that open inside the string close inside it.
    for (std::size_t depth = 0; at < text.size() && text[at] != '\n' && text[at] != '\r'; ++at) {
        const char c = text[at];
        if (c == '(' || c == '[' || c == '{') ++depth;
        if ((c == ')' || c == ']' || c == '}') && depth-- == 0) break;
        if (c == '"' && text[at - 1] != '\\') break;
        const bool ends_key = c == ':' && (at + 1 == text.size() || byte_of(text[at + 1]) <= ' ');
        if (depth == 0 && (c == ',' || ends_key)) break;
    }
    return static_cast<std::uint32_t>(at);
}

}  // namespace rondo::detail
