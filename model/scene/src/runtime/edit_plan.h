// What an excerpt of a level's pieces means for a world's records, and for what the game has made
// of them. Planning changes nothing.
#pragma once

#include <absl/functional/function_ref.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/old_addresses.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {

// By piece: the run-time value that an edit replaces, with those inside it. The empty key is all.
using Superseded = std::map<PieceId, Key>;

// No piece of the file outside the excerpt may change with it.
struct PiecesEdit {
    std::shared_ptr<MoldLibrary> library;  // which the excerpt is flattened with
    std::unique_ptr<Table> excerpt;
    // All sorted.
    std::span<const PieceId> pieces;  // the file's own that the excerpt replaces or deletes
    std::span<const PieceId> moved;   // those of them that may stand elsewhere now
    std::span<const PieceId> ids;     // of all that they bring, before or after the edit
    const Superseded& superseded;
    const PresentIds& present;  // if the level's `was` has changed
    // Of the file's own pieces that name one of these as their `parent`, the first after this one.
    absl::FunctionRef<PieceId(std::span<const PieceId>, PieceId)> next_child;
};

struct EditPlan {
    struct Planned {
        std::uint32_t number = no_index;  // its record, if it has one
        // The record whose run-time changes it gets: its own, or that of its old address.
        std::uint32_t former = no_index;
        PieceId parent{};  // in the files
        bool is_live = false;
        bool is_added = false;
        bool is_placed_by_game = false;
    };
    // A live record whose values in the files may change.
    struct Renewal {
        std::uint32_t number;
        std::uint32_t entry;  // the record's new one
        const TableEntry* before;
        const TableEntry* after;
        std::uint32_t successor = no_index;  // the excerpt's entry, if that gets another record
    };

    [[nodiscard]] bool is_going(std::uint32_t number) const noexcept {
        return std::binary_search(going.begin(), going.end(), number);
    }
    // Zero unless the piece gets another ID.
    [[nodiscard]] PieceId successor_of(PieceId piece) const noexcept {
        const auto found = successors.find(piece.value);
        return found != successors.end() ? found->second : PieceId();
    }

    std::uint32_t first_entry = 0;  // of the excerpt, among the world's
    std::vector<Planned> pieces{};  // by entry of the excerpt
    std::vector<Renewal> renewals{};
    std::vector<std::uint32_t> going{};    // sorted: the live records that end
    std::vector<std::uint32_t> deleted{};  // the records whose IDs go, live or not
    std::size_t stranded_count = 0;        // the game's children that outlive their parents
    PresentIds successors{};
    std::vector<std::pair<std::uint32_t, SpawnedMold>> molds{};  // the new ones, by index
};

// No value if one of the game's changes may cease or begin to apply, or if the files have an error.
std::optional<EditPlan> plan_edit(const World& world, const PiecesEdit& edit);

}  // namespace rondo::detail::inline scenes
