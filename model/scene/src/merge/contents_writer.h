// Writes the merged contents of one container. It chooses each space from the three versions, and
// leaves commas and forced line breaks to the ContainerWriter.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "merge/clashes.h"
#include "merge/contents.h"
#include "rondo/detail/container_writer.h"

namespace rondo::detail::merging {

class MergedText : public TextWriter {
public:
    using TextWriter::TextWriter;

    void put_line(std::string_view text) {
        put(text);
        put(style().line_ending);
    }
    // Call it at the start of a line. `put_side(side)` writes nothing, or whole lines.
    template <class PutSide>
    void put_conflict(Reason reason, const PutSide& put_side) {
        conflicts.push_back({reason.code, std::move(reason.message), {.offset = size()}});
        put_line("<<<<<<< ours");
        put_side(ours);
        put_line("=======");
        put_side(theirs);
        put_line(">>>>>>> theirs");
    }

    std::vector<Diagnostic> conflicts;  // whose places have only the offset of the first marker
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
    // The entry gets the leading comments of one version, the `rescued` comments below them, and
    // the trailing comments of one version. The caller writes its core, and then calls end_entry().
    void begin_entry(const Elements& entry, const Element& leading, const Element& trailing,
                     std::span<const std::string_view> rescued);
    void end_entry(const Element& trailing);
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
