// Writes the inside of one container: items, comments that are nobody's, and the white space and
// commas between them. The caller says which space each would like before it. The writer breaks the
// line as well wherever a comment would otherwise swallow an item or lose its owner. Not API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "rondo/detail/item_layout.h"
#include "rondo/detail/text_writer.h"
#include "rondo/export.h"

namespace rondo::detail {

// The white space before an item, a comment or a closing bracket.
struct Space {
    // A line that no text has an example for is indented like the container's, or one level in.
    enum class NewLine : std::uint8_t { none, outer, inner };

    std::string_view breaks{};  // up to the last line break
    std::string_view indent{};
    NewLine new_line = NewLine::none;

    static Space of(std::string_view text) noexcept {
        const std::size_t size = text.rfind('\n') + 1;
        return {{text.data(), size}, {text.data() + size, text.size() - size}};
    }
    [[nodiscard]] bool starts_line() const noexcept {
        return !breaks.empty() || new_line != NewLine::none;
    }
};

// Where an item has comments that are its own only while it has its lines to itself.
struct LineComments {
    bool above = false;
    bool trailing = false;
    // If known, the indentation of the item's own line. A comment above it that lies much deeper
    // would continue a trailing comment before it.
    std::optional<std::string_view> item_indent{};

    static LineComments of(const ItemLayout& item) noexcept {
        return {item.has_comments_above, item.has_trailing_comment()};
    }
};

// To take items back, keep a copy of the writer, assign it back, and erase the text written since.
class RONDO_API ContainerWriter {
public:
    // `out` ends in the opening bracket. `item_line` starts the lines that the writer adds itself.
    explicit ContainerWriter(TextWriter& out,
                             Space item_line = {.new_line = Space::NewLine::inner}) noexcept;

    void put_comment(Space space, std::string_view comment) noexcept;

    // The caller then writes the item, from its first comment to the end of its value.
    void begin_item(Space space, LineComments comments = {}) noexcept;
    // Writes what stands before the comma, and the comma. The caller then writes the item's
    // trailing comments.
    void end_item(std::string_view before_comma = {}) noexcept;
    // For an item that is left out. Its space becomes one with that of whatever comes next.
    void skip_item(Space space) noexcept;

    // In place of an item, the caller then writes whole lines, such as a conflict between markers.
    // The item before them keeps its comma.
    void begin_lines(Space space) noexcept;
    // Writes the indentation of the line that the last item, comment or begin_lines() started.
    void put_indent() noexcept;

    // Writes the space before the closing bracket, or none if the container is empty.
    void finish(Space space, bool ends_in_comma) noexcept;

    [[nodiscard]] bool is_empty() const noexcept { return is_empty_; }

private:
    enum class Next : std::uint8_t { item, item_below_comments, comment, closer };

    [[nodiscard]] Space joined(Space space, Next next) const noexcept;
    void put_breaks(Space space, Next next) noexcept;

    TextWriter* out_;
    std::size_t outer_line_;  // where the line of the opening bracket starts
    Space item_line_;
    Space last_space_;
    Space skipped_;  // the space of the items that were left out since the last token
    // The last comma, with the white space before it. It goes if the container ends in none.
    std::size_t comma_ = 0;
    std::size_t comma_size_ = 0;
    LineComments comments_;  // of the last item
    bool is_empty_ = true;
    bool has_skipped_ = false;
    bool line_has_item_ = false;
    bool must_end_line_ = false;
    bool follows_trailing_comment_ = false;
    bool follows_line_comment_ = false;
    bool follows_lines_ = false;  // the caller has ended the line already
};

}  // namespace rondo::detail
