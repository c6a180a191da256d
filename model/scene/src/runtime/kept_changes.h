// The saved changes that a scene could not apply. It lists them again among its own, so that they
// apply once the files allow it. Only the game drops one: by setting or reverting that property, or
// by destroying the piece that the change waits on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hash_tables.h"
#include "rondo/scene.h"

namespace rondo::detail::inline scenes {

class KeptChanges {
public:
    void keep(const SceneChanges::Spawn& spawn);
    void keep(const SceneChanges::Set& set);
    void keep_destroyed(PieceId piece) { destroyed_.push_back(piece); }
    // Notes a spawn that did apply, so that the kept ones keep their places among their siblings.
    void note_applied_spawn(PieceId copy) { spawn_order_.push_back(copy); }
    // After the last spawn of a save.
    void finish_spawns() noexcept;

    // Notes a piece that the game never destroyed, but that now lies under one which it did.
    void hide(PieceId piece) { hidden_.insert(piece.value); }
    [[nodiscard]] bool is_hidden(PieceId piece) const { return hidden_.contains(piece.value); }

    // Whether a kept change names this ID, which a new piece therefore must not take.
    [[nodiscard]] bool names(PieceId piece) const { return pieces_.contains(piece.value); }
    // The game has set or reverted this property.
    void drop_value(PieceId piece, std::string_view property) noexcept {
        if (!pieces_.empty()) erase_value(piece, property);
    }
    // The game has destroyed this piece.
    void drop_piece(PieceId piece) noexcept;

    // Adds what is kept to a scene's own changes.
    void add_to(SceneChanges& changes) const;

private:
    struct NamedPiece {
        std::map<std::string, PropertyValue, std::less<>> values;
        bool is_destroyed = false;
    };
    struct KeptSpawn {
        std::size_t position;  // in `spawn_order_`
        SceneChanges::Spawn spawn;
    };

    void erase_value(PieceId piece, std::string_view property) noexcept;
    void add_spawns_to(std::vector<SceneChanges::Spawn>& spawned,
                       HashSet<std::uint64_t>& destroyed) const;

    HashMap<std::uint64_t, NamedPiece> pieces_;
    std::vector<KeptSpawn> spawns_;
    std::vector<PieceId> spawn_order_;  // the save's spawns; zero for a kept one
    std::vector<PieceId> destroyed_;
    HashSet<std::uint64_t> hidden_;
};

}  // namespace rondo::detail::inline scenes
