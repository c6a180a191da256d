// Writes an inherited piece as one of the file's own, with what its layers said about it.
#pragma once

#include <functional>
#include <span>

#include "editor/combined_layers.h"
#include "editor/editing.h"
#include "editor/items_writer.h"
#include "editor/piece_text.h"

namespace rondo::detail::inline scenes {

class PieceWriter {
public:
    // `move` turns an address from the top of the file into the one to write.
    PieceWriter(Operation& operation, std::function<Address(Address)> move)
        : operation_(operation), table_(operation.table), move_(std::move(move)) {}

    // What the layers say about a piece that address it with at least `least_depth` steps. The
    // molds beneath those stay molds.
    [[nodiscard]] Combined combine_layers(std::uint32_t entry, std::uint32_t least_depth);
    // `inside` has the pieces that it brings, if it is a copy.
    void write_piece(TextWriter& out, std::uint32_t entry, std::span<const std::uint32_t> inside);
    void write_value(TextWriter& out, std::uint32_t entry, const LayeredValue& from) const;
    void write_props(TextWriter& out, std::uint32_t entry, const Combined& combined,
                     bool on_one_line);
    void write_patch(TextWriter& out, std::uint32_t entry, const Combined& combined,
                     bool on_one_line);

    // It fails if a value would have another meaning in the file.
    Result<> status;
    bool needs_patches = false;

private:
    void write_fields(ItemsWriter& out, std::uint32_t entry, const LayeredFields& fields);
    void write_combined(ItemsWriter& out, std::uint32_t entry, const Combined& combined);

    Operation& operation_;
    const Table& table_;
    std::function<Address(Address)> move_;
};

}  // namespace rondo::detail::inline scenes
