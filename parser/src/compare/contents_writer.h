// Writes the merged contents of one container. It chooses each space from the three versions, and
// leaves commas and forced line breaks to the ContainerWriter.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "compare/contents.h"
#include "rondo/detail/container_writer.h"
#include "rondo/detail/unicode.h"

namespace rondo::detail::merging {

class MergedText : public TextWriter {
public:
    MergedText(FileStyle style, const MergeOptions& options)
        : TextWriter(style), options_(options) {}

    void put_line(std::string_view text) {
        put(text);
        put(style().line_ending);
    }
    [[nodiscard]] bool is_at_line_start() {
        return line_start() == size() || view() == byte_order_mark;
    }
    void end_line() {
        if (!is_at_line_start()) put_line("");
    }

    // The side that wins every conflict. Nothing if they get markers.
    [[nodiscard]] std::optional<Side> favourite() const;
    // Call it at the start of a line. `put_side(side)` writes nothing, or whole lines.
    void put_conflict(Reason reason, const std::function<void(Side)>& put_side);

    std::vector<Diagnostic> conflicts;  // whose places have only the span of the first marker

private:
    void put_marker(char sign, std::string_view label);

    const MergeOptions& options_;
};

// The merged comments around an entry.
struct EntryComments {
    std::string leading{};
    std::string trailing{};
    bool are_above = false;  // some of `leading` have lines of their own
    // The other side's new ones, which go on lines of their own below `leading`.
    std::vector<std::string_view> rescued{};
};

// To take entries back, keep a copy of the writer, assign it back, and erase the text since.
class ContentsWriter {
public:
    // The opening bracket has just been written.
    ContentsWriter(MergedText& out, const BySide<Contents>& versions)
        : out_(&out), versions_(&versions), writer_(out) {}

    void put_comment(const Elements& comment);
    // Puts a comment of an entry that is left out on a line of its own, where the entry was.
    void put_rescued(const Elements& entry, std::string_view comment);
    // The caller writes the entry's core, and then calls end_entry().
    void begin_entry(const Elements& entry, const EntryComments& comments);
    void end_entry(const EntryComments& comments);
    void put_conflict(const Elements& entry, Reason reason);
    // Writes up to the closing bracket.
    void finish();

    [[nodiscard]] bool has_entries() const { return has_entries_; }

private:
    [[nodiscard]] Space space_before(const Elements& elements) const;

    MergedText* out_;
    const BySide<Contents>* versions_;
    ContainerWriter writer_;
    bool has_entries_ = false;
};

}  // namespace rondo::detail::merging
