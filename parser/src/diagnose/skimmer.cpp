#include "diagnose/skimmer.h"

#include <algorithm>

#include "rondo/detail/unicode.h"

namespace rondo::detail {
namespace {

constexpr bool is_lone_token(char c) noexcept {
    return c == '(' || c == ')' || c == '[' || c == ']' || c == '{' || c == '}' || c == ',' ||
           c == ':';
}

constexpr bool ends_skimmed_run(char c) noexcept {
    return byte_of(c) <= ' ' || is_lone_token(c) || c == '"' || c == '\'' || c == '/';
}

}  // namespace

std::uint32_t indentation_at(std::string_view text, std::size_t line_start) noexcept {
    std::uint32_t columns = 0;
    for (std::size_t at = line_start; at < text.size() && (text[at] == ' ' || text[at] == '\t');
         ++at) {
        columns += text[at] == '\t' ? 4 : 1;
    }
    return columns;
}

Skimmer::Skimmer(std::string_view text) noexcept : text_(text) {
    if (text.starts_with(byte_order_mark)) token_ = {3, 3};
    indentation_ = indentation_at(text, token_.end);
    advance();
    starts_line_ = true;
}

void Skimmer::advance() noexcept {
    gap_begin_ = token_.end;
    starts_line_ = false;
    std::size_t at = token_.end;
    while (at < text_.size()) {
        const char c = text_[at];
        if (c == '\n') {
            starts_line_ = true;
            indentation_ = indentation_at(text_, ++at);
        } else if (byte_of(c) <= ' ') {
            ++at;
        } else if (c == '/' && text_.substr(at).starts_with("//")) {
            at = std::min(text_.find('\n', at), text_.size());
        } else if (c == '/' && text_.substr(at).starts_with("/*")) {
            at = end_of_block_comment(at);
        } else {
            break;
        }
    }
    token_ = {static_cast<std::uint32_t>(at),
              static_cast<std::uint32_t>(std::min(end_of_token(at), text_.size()))};
}

std::size_t Skimmer::end_of_block_comment(std::size_t at) const noexcept {
    std::size_t level = 0;
    do {
        const std::string_view pair = text_.substr(at, 2);
        const bool is_mark = pair == "/*" || pair == "*/";
        if (is_mark) level = pair[0] == '/' ? level + 1 : level - 1;
        at += is_mark ? 2 : 1;
    } while (level != 0 && at < text_.size());
    return at;
}

std::size_t Skimmer::end_of_string(std::size_t at) const noexcept {
    for (++at; at < text_.size() && text_[at] != '"'; ++at) {
        if (text_[at] == '\\') ++at;
    }
    return at + 1;
}

std::size_t Skimmer::end_of_raw_string(std::size_t quote, std::size_t hashes) const noexcept {
    for (std::size_t at = text_.find('"', quote + 1); at < text_.size();
         at = text_.find('"', at + 1)) {
        const std::size_t after_hashes =
            std::min(text_.find_first_not_of('#', at + 1), text_.size());
        if (after_hashes - (at + 1) >= hashes) return at + 1 + hashes;
    }
    return text_.size();
}

// A stray apostrophe is a token by itself.
std::size_t Skimmer::end_of_character(std::size_t at) const noexcept {
    constexpr std::size_t longest = std::string_view("'\\u{10FFFF}'").size();
    const std::string_view window = text_.substr(at, longest);
    const std::size_t closing = window.find('\'', window.starts_with("'\\") ? 3 : 2);
    return closing == std::string_view::npos ? at + 1 : at + closing + 1;
}

std::size_t Skimmer::end_of_token(std::size_t at) const noexcept {
    if (at == text_.size() || is_lone_token(text_[at])) return at + 1;
    if (text_[at] == '"') return end_of_string(at);
    if (text_[at] == '\'') return end_of_character(at);
    std::size_t end = at + 1;
    while (end < text_.size() && !ends_skimmed_run(text_[end])) ++end;
    if (end == text_.size() || text_[end] != '"') return end;
    const std::string_view run = text_.substr(at, end - at);
    const std::string_view prefix = run.substr(0, run.find_last_not_of('#') + 1);
    return prefix == "r" || prefix == "br" ? end_of_raw_string(end, run.size() - prefix.size())
                                           : end;
}

}  // namespace rondo::detail
