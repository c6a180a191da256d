// Writes one merged container's tokens, with the white space and commas between them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "merge/clashes.h"
#include "merge/row.h"
#include "merge/style.h"

namespace rondo::detail::merging {

// An entry or a comment in each version; null where it is not.
using Tokens = BySide<const Token*>;

struct MergedText {
    struct Conflict {
        Reason reason;
        std::size_t offset;  // of the first marker
    };

    TextStyle style;
    std::string text{};
    std::vector<Conflict> conflicts{};

    // At the start of a line. Each version is nothing or whole lines.
    void put_conflict(Reason reason, std::string_view our_lines, std::string_view their_lines);
};

class RowWriter {
public:
    // What is needed to take back everything since.
    struct State {
        std::size_t size = 0;
        std::size_t last_comma = std::string::npos;
        std::size_t entry_count = 0;
        bool has_tokens = false;
        bool must_end_line = false;
        bool is_after_markers = false;
    };

    // The opening bracket has just been written.
    RowWriter(MergedText& out, const BySide<Row>& rows)
        : out_(out), rows_(rows), opener_(out.text.size()) {}

    void put_comment(const Tokens& tokens);
    // On a line of its own, where the entry was.
    void put_rescued(const Tokens& entry, std::string_view comment);
    // The caller writes the entry's core between the two. `rescued` comments go above it.
    void begin_entry(const Tokens& tokens, const Token& leading,
                     const std::vector<std::string_view>& rescued);
    void end_entry(const Token& trailing);
    void put_conflict(const Tokens& tokens, Reason reason);
    // Up to the closing bracket.
    void finish();

    [[nodiscard]] State state() const;
    void restore(const State& state);

private:
    [[nodiscard]] std::string_view space_before(const Tokens& tokens) const;
    // Returns the indentation, if the space starts a line.
    std::string_view put_space(std::string_view space, bool needs_line, bool is_closing = false);
    std::string_view own_indent(bool is_closing);

    MergedText& out_;
    const BySide<Row>& rows_;
    std::size_t opener_;
    std::string indent_;  // of a new line inside the container, once it is needed
    State state_;
};

// The comments in `range` of the `loser` that neither of the others has in its range.
struct CommentRange {
    const Document* document = nullptr;
    Span span{};
};
void rescue_comments(CommentRange loser, CommentRange winner, CommentRange ancestor,
                     std::vector<std::string_view>& rescued);

}  // namespace rondo::detail::merging
