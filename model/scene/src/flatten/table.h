// A level or mold with all its copies expanded. Once made, it never changes.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "level_file/patch.h"
#include "level_file/source.h"
#include "storage/cell.h"
#include "storage/delta.h"
#include "storage/id_index.h"
#include "storage/piece_type.h"
#include "storage/prototype.h"

namespace rondo::detail::inline scenes {

// One piece. Its links are indexes into the same table.
struct TableEntry {
    PieceId id{};    // its address from this file, resolved
    PieceId step{};  // the last step of that address
    const Prototype* prototype = nullptr;
    Delta delta{};  // what this file sets; in a mold for placing, baked into the prototype
    std::string_view name{};
    std::uint32_t parent = no_index;
    std::uint32_t owner = no_index;  // the copy that the step before the last names

    // For an inherited piece: which of this file's pieces is the copy that brings it, its index in
    // that mold's table, and the Value::id() of its override here.
    std::uint32_t copy = no_index;
    std::uint32_t from = no_index;
    std::uint32_t override_text = no_index;

    std::uint16_t depth = 0;          // the steps in its address; none for a mold's root
    bool is_removed : 1 = false;      // by the strongest `removed` on the piece itself
    bool is_displaced : 1 = false;    // by a variant's piece with the same ID
    bool is_placeholder : 1 = false;  // its mold, or that one's base, is missing
    bool is_absent : 1 = false;       // it or a piece above it is removed or displaced
    bool is_inactive : 1 = false;     // it or a piece above it has `active: false`
};

struct Table;

// The mold that a piece is a copy of. The path is empty for any other piece.
struct UsedMold {
    std::string_view path{};
    const Table* table = nullptr;  // null if it is missing
};

struct DanglingOverride {
    std::uint32_t copy;  // an index into Source::pieces
    std::uint32_t text;  // a Value::id()
};

struct Table {
    Table(SharedSource from, const Allocator& allocator)
        : source(std::move(from)),
          entries(allocator),
          index(allocator),
          deltas(allocator),
          prototypes(allocator) {}

    SharedSource source;
    std::vector<const Table*> molds;  // for each of the source's uses; null if it is missing
    // The inherited pieces, then the file's own. So siblings are in their order, and a copy comes
    // after all that it brings.
    Array<TableEntry> entries;
    std::uint32_t first_own = 0;
    std::uint32_t root = no_index;  // of a mold
    std::uint32_t height = 0;       // more than that of any mold that it uses
    // In a mold of a library, these sum up the molds below it, so that nothing walks them again.
    std::uint64_t stacked_size = 0;  // its pieces, and those of the largest stack of molds in it
    bool has_warnings = false;       // it, or a mold that it uses
    bool is_excerpt = false;         // it has only some pieces of a file that is being edited
    IdIndex index;
    DeltaStore deltas;
    PrototypeStore prototypes;
    std::vector<DanglingOverride> dangling;
    std::vector<std::unique_ptr<Origin>> patched;  // the values that its patches give
    std::uint64_t patched_size = 0;                // in about the size of a prototype's slots
    // The Value::id()s of the values in its patches that have no effect, sorted.
    std::vector<std::uint32_t> unapplied;
    std::vector<Diagnostic> diagnostics;  // the source's too

    [[nodiscard]] std::uint32_t size() const noexcept {
        return static_cast<std::uint32_t>(entries.size());
    }
    [[nodiscard]] std::uint64_t slots_used() const noexcept {
        return prototypes.slots_made() + patched_size;
    }
    [[nodiscard]] auto id_of() const noexcept {
        return [this](std::uint32_t entry) { return entries[entry].id.value; };
    }
    [[nodiscard]] bool is_own(std::uint32_t entry) const noexcept { return entry >= first_own; }
    [[nodiscard]] const PieceText& text_of(std::uint32_t own) const noexcept {
        return source->pieces[own - first_own];
    }
    // The file's own piece that is this entry, or else the copy that brings it.
    [[nodiscard]] const PieceText& written_piece(std::uint32_t entry) const noexcept {
        return is_own(entry) ? text_of(entry) : source->pieces[entries[entry].copy];
    }
    // The inherited pieces of one of the file's own.
    [[nodiscard]] std::span<const TableEntry> brought_by(const PieceText& copy) const noexcept;
    // Null unless that piece is a copy of a mold that was found.
    [[nodiscard]] const Table* mold_of(const PieceText& text) const noexcept {
        return text.use != no_index ? molds[text.use] : nullptr;
    }
    [[nodiscard]] UsedMold mold_placed_at(std::uint32_t entry) const noexcept;

    // The entry with this ID, or no_index.
    [[nodiscard]] std::uint32_t find(PieceId id) const noexcept {
        return index.find(id.value, id_of());
    }
    // The entry that a `parent` or a Ref of this file means by `address`, or no_index.
    [[nodiscard]] std::uint32_t find(std::string_view address) const noexcept;

    // The copy whose pieces are meant by the Refs of a value of `entry`. no_index for a level's
    // top.
    [[nodiscard]] std::uint32_t scope_of(std::uint32_t entry, const Author& author) const noexcept;
    // The ID that such a Ref means in this file. Zero if it holds no address.
    [[nodiscard]] PieceId target_of(std::uint32_t entry, const Author& author,
                                    std::string_view address) const noexcept;

    // Empty for a mold's root.
    [[nodiscard]] Address address_of(std::uint32_t entry) const;
    // As this file writes it, where a mold's root goes by its ID.
    [[nodiscard]] std::string written_address(std::uint32_t entry) const;
    // `entry` and all below it, each before its children, siblings in order. With no_index, all.
    [[nodiscard]] std::vector<std::uint32_t> subtree(std::uint32_t entry) const;
};

struct KeyedPatchEntry : PatchEntry {
    const KeyInfo* key;
};

// Puts the entries of each property together, in the order in which they apply. Of those with one
// action and path the last stays, and the others are given to `drop`.
void sort_patch(std::vector<KeyedPatchEntry>& entries,
                absl::FunctionRef<void(const KeyedPatchEntry&)> drop);

// What one file sets on a piece.
struct Layer {
    const Table* table;
    std::uint32_t entry;

    [[nodiscard]] const Source& source() const noexcept { return *table->source; }
    [[nodiscard]] std::uint16_t depth() const noexcept { return table->entries[entry].depth; }
    // The piece itself, or its override. Missing if the file has none.
    [[nodiscard]] Value holder() const noexcept;
    [[nodiscard]] Value props() const noexcept;
    [[nodiscard]] Value patch() const noexcept;
    // The entries of patch() that have a sound path, under its current name, in file order.
    [[nodiscard]] std::vector<KeyedPatchEntry> patch_entries(ProjectState& project) const;
    // Whether an entry of patch() has taken effect.
    [[nodiscard]] bool applies(const PatchEntry& change) const noexcept;
    // The name of the property that this file means by `written`, which may be an old name.
    [[nodiscard]] std::string_view current_name(std::string_view written) const;
    // The fields of props() that set this property, under any of its names. The last one counts.
    [[nodiscard]] std::vector<Value> values_of(std::string_view property) const;
    // Null if the piece's type has no such property.
    [[nodiscard]] const DeclaredProperty* declaration(Key key) const noexcept;
};

// Every file on the way from `table` to the one that gives the piece its type: strongest first.
std::vector<Layer> layers_of(const Table& table, std::uint32_t entry);

}  // namespace rondo::detail::inline scenes
