// Steps through a text that may be broken anywhere, telling apart no more than layout needs.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/diagnostic.h"

namespace rondo::detail {

// In columns, with a tab as four.
std::uint32_t indentation_at(std::string_view text, std::size_t line_start) noexcept;

// A token is a bracket, a comma, a colon, a quoted literal, or a run of anything else.
class Skimmer {
public:
    explicit Skimmer(std::string_view text) noexcept;

    // Past the last token, it stands on an empty one at the end of the text.
    void advance() noexcept;

    [[nodiscard]] Span token() const noexcept { return token_; }
    [[nodiscard]] char first() const noexcept {
        return token_.empty() ? '\0' : text_[token_.begin];
    }
    // The white space and comments before the token.
    [[nodiscard]] Span gap() const noexcept { return {gap_begin_, token_.begin}; }
    [[nodiscard]] bool starts_line() const noexcept { return starts_line_; }
    // Of the last line that began outside a literal.
    [[nodiscard]] std::uint32_t indentation() const noexcept { return indentation_; }

private:
    [[nodiscard]] std::size_t end_of_block_comment(std::size_t at) const noexcept;
    [[nodiscard]] std::size_t end_of_string(std::size_t at) const noexcept;
    [[nodiscard]] std::size_t end_of_raw_string(std::size_t quote,
                                                std::size_t hashes) const noexcept;
    [[nodiscard]] std::size_t end_of_character(std::size_t at) const noexcept;
    [[nodiscard]] std::size_t end_of_token(std::size_t at) const noexcept;

    std::string_view text_;
    Span token_;
    std::uint32_t gap_begin_ = 0;
    std::uint32_t indentation_ = 0;
    bool starts_line_ = true;
};

}  // namespace rondo::detail
