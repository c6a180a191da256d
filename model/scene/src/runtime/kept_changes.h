// The saved changes that a scene could not apply. It lists them again among its own, so that they
// apply once the files allow it. Only the game drops one: by making another change of its kind in
// its place, or by destroying the piece that the change waits on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "hash_tables.h"
#include "rondo/scene.h"
#include "storage/key_info.h"

namespace rondo::detail::inline scenes {

// An item of `spawned` or of `placed`, which together are one sequence.
struct Arrival {
    const SceneChanges::Spawn* spawn = nullptr;
    const SceneChanges::Placement* placement = nullptr;

    [[nodiscard]] PieceId piece() const noexcept {
        return spawn != nullptr ? spawn->id : placement->piece;
    }
    [[nodiscard]] PieceId parent() const noexcept {
        return spawn != nullptr ? spawn->parent : placement->parent;
    }
    [[nodiscard]] bool is_move() const noexcept {
        return placement != nullptr && placement->how == SceneChanges::Placement::How::moved;
    }
    // Appends a copy.
    void add_to(SceneChanges& changes) const;
};

// The spawns and placements in their common order.
std::vector<Arrival> arrivals_in(const SceneChanges& changes);

class KeptChanges {
public:
    // Notes the arrivals of a save, of which some did not apply. The others are noted too, so that
    // those keep their places among their siblings.
    void keep(const std::vector<Arrival>& arrivals, const std::vector<bool>& is_kept);
    void keep(const SceneChanges::Set& set);
    void keep(const SceneChanges::Patch& patch);
    void keep(const SceneChanges::Rename& rename);
    void keep_destroyed(PieceId piece) { destroyed_.insert(piece); }

    // Notes a piece that the game never destroyed, but that now lies under one which it did.
    void hide(PieceId piece) { hidden_.insert(piece.value); }
    [[nodiscard]] bool is_hidden(PieceId piece) const { return hidden_.contains(piece.value); }

    [[nodiscard]] bool is_empty() const noexcept { return pieces_.empty() && destroyed_.empty(); }
    // Whether a kept change names this ID, which a new piece therefore must not take.
    [[nodiscard]] bool names(PieceId piece) const {
        return !pieces_.empty() && pieces_.contains(piece.value);
    }
    // Whether a change of this piece in the files may let a kept change apply.
    [[nodiscard]] bool waits_on(PieceId piece) const {
        return names(piece) || destroyed_.contains(piece);
    }
    // Whether a piece waits to be moved, which any other move in the files may allow.
    [[nodiscard]] bool has_moves() const noexcept { return has_moves_; }
    // Whether a piece waits to be made from a mold, which may be missing.
    [[nodiscard]] bool has_molds() const noexcept { return has_molds_; }
    // The game has set or reverted the value at this key.
    void drop_values(PieceId piece, const KeyInfo& key) noexcept {
        if (!pieces_.empty()) erase_values(piece, key);
    }
    // The game has renamed this piece.
    void drop_name(PieceId piece) noexcept;
    // The game has moved this piece.
    void drop_move(PieceId piece) noexcept { order_.erase(std::pair(piece.value, true)); }
    // The game has destroyed this piece.
    void drop_piece(PieceId piece) noexcept;

    // Adds what is kept to a scene's own changes.
    void add_to(SceneChanges& changes) const;

private:
    struct NamedPiece {
        std::map<std::string, PropertyValue, std::less<>> values;
        std::multimap<std::string, std::pair<PatchAction, PropertyValue>, std::less<>> patches;
        std::optional<std::string> name;
        bool is_destroyed = false;
    };

    void erase_values(PieceId piece, const KeyInfo& key) noexcept;
    void add_arrivals_to(SceneChanges& changes, HashSet<std::uint64_t>& destroyed) const;

    HashMap<std::uint64_t, NamedPiece> pieces_;
    SceneChanges arrivals_;
    // The position of each arrival in its save, by its piece and by whether it is a move.
    HashMap<std::pair<std::uint64_t, bool>, std::size_t> order_;
    std::size_t next_position_ = 0;
    bool has_moves_ = false;
    bool has_molds_ = false;
    std::set<PieceId> destroyed_;
    HashSet<std::uint64_t> hidden_;
};

}  // namespace rondo::detail::inline scenes
