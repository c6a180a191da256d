// The text between a document's values, which holds only white space, punctuation and comments.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/detail/node.h"
#include "rondo/diagnostic.h"
#include "rondo/value.h"
#include "storage.h"

namespace rondo::detail::formatting {

// A comment, and what stands between it and the thing before it.
struct Piece {
    std::string_view comment;  // empty for the end of the gap
    bool starts_line = false;
    bool follows_blank_line = false;
    bool follows_comma = false;

    [[nodiscard]] bool ends_line() const noexcept { return comment.starts_with("//"); }
};

class Gap {
public:
    Gap() noexcept = default;
    explicit Gap(std::string_view text) noexcept : rest_(text) {}

    Piece next() noexcept;
    // Of the line endings passed so far, how many more were CRLF than LF.
    [[nodiscard]] std::int64_t crlf_lead() const noexcept { return crlf_lead_; }

private:
    std::string_view rest_;
    std::int64_t crlf_lead_ = 0;
    bool follows_carriage_return_ = false;
};

// A whole gap at a glance.
struct GapSummary {
    std::uint32_t comment_width = 0;  // on one line, with a space for each; 0 without comments
    bool has_line_break = false;      // outside comments
    bool has_blank_line = false;
    bool has_comma = false;
    std::int64_t crlf_lead = 0;
};

// The width of what cannot go on one line. Sums of widths stop here.
inline constexpr std::uint32_t endless = 0xFFFF;

// In Unicode scalar values, or `endless`.
std::uint32_t width_of(std::string_view text) noexcept;
GapSummary summarise(Gap gap) noexcept;

// A document's nodes as stretches of its text.
struct Source {
    const Tree* tree;
    // Without it every gap is empty: comments and the author's line breaks are left out.
    bool has_gaps;

    [[nodiscard]] Value value(const Node* node) const noexcept {
        return ValueAccess::make(tree, node);
    }
    [[nodiscard]] std::string_view text(Span span) const noexcept {
        return {tree->text + span.begin, span.size()};
    }
    [[nodiscard]] Gap gap(std::uint32_t begin, std::uint32_t end) const noexcept {
        return has_gaps ? Gap(text({begin, end})) : Gap();
    }
    // A container's name as written; empty, at its bracket, if it has none.
    [[nodiscard]] Span name(const Node* container) const noexcept;
};

// `()` counts, since it can hold comments.
inline bool has_brackets(const Node* node) noexcept { return node->kind() >= Kind::unit; }

}  // namespace rondo::detail::formatting
