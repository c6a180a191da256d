// An MExp save, the variable MEXPSAVE, as a working store of entities.
//
//     rondo::Result<Save> save = Save::start(world);
//     rondo::Result<> moved = save->move(player_id, {.x = 4, .y = 2, .height = 1});
//     save->end_turn();
//     moved = save->undo();
//
// It works in the file's own bytes, as the game does, and never grows. A change that fails has
// changed nothing. The game's rules for pushing logs are the caller's business.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "rondo/allocator.h"
#include "rondo/export.h"
#include "rondo/mexp/entity.h"
#include "rondo/mexp/world.h"
#include "rondo/result.h"

namespace rondo::mexp {

namespace detail {
class Store;
}

struct SaveOptions {
    // Names the save's file in diagnostics.
    std::string_view file{};
    // Names the world's file in diagnostics.
    std::string_view world_file{};
    Allocator allocator{};
};

// The entities of a game in progress. In every function, the ID of a log inside a raft stands for
// the raft.
class RONDO_API Save {
public:
    // A save with no tiles and no entities, which refuses every change.
    Save() noexcept = default;
    Save(Save&& other) noexcept : store_(std::exchange(other.store_, nullptr)) {}
    Save& operator=(Save&& other) noexcept {
        Save old(std::move(other));
        std::swap(store_, old.store_);
        return *this;
    }
    ~Save();

    // The save with which a new game of `world` begins. It copies what it needs of the world.
    static Result<Save> start(const World& world, const SaveOptions& options = {});
    // Reads a whole `.8xv` file, and copies what it needs of `world`. It refuses the save of
    // another world, and one in which inspect() finds an error.
    static Result<Save> read(std::string_view bytes, const World& world,
                             const SaveOptions& options = {});
    // The whole `.8xv` file, valid until the next change.
    [[nodiscard]] std::string_view bytes() noexcept;

    // The entity with this ID, if it exists. It costs one read, whatever the size of the world.
    [[nodiscard]] std::optional<Entity> find(EntityId id) const noexcept;
    // Fills `stack` with the tile's entities from bottom to top, by walking one island's list. Off
    // the map it is empty.
    void entities_at(int x, int y, std::vector<Entity>& stack) const;
    // The island that owns what stands on the tile, or 0 if nothing does.
    [[nodiscard]] std::uint8_t owner_at(int x, int y) const noexcept;
    // Every entity, in the order of the records, which depends on play.
    [[nodiscard]] std::vector<Entity> entities() const;

    // Adds an entity, whose ID must be one of the world's and not in use. `island` becomes the
    // tile's owner.
    Result<> add(const Entity& entity, std::uint8_t island);
    // Moves an entity and all that stands above it. It must end up above all that is at `to`.
    Result<> move(EntityId id, Position to);
    // Removes an entity, and drops what stood above to its height. A raft goes whole. The player
    // cannot be removed.
    Result<> remove(EntityId id);
    // Changes an entity's type, and moves what stands above by the change in height: a lying log is
    // 1 high, and the other types 2. Not for the player, and not into or out of being a raft.
    Result<> change_type(EntityId id, EntityType type);
    // Of two lying logs, `base` becomes a raft that lies the same way, with `log` inside it.
    Result<> make_raft(EntityId base, EntityId log);
    // Takes either log out of a raft and out of the world. The raft becomes its other log.
    Result<> split_raft(EntityId log);
    // Puts the island's entities back as the world has them, and the player at its respawn point.
    Result<> reset_island(std::uint8_t island);

    // Makes the changes since the last call one step for undo().
    void end_turn() noexcept;
    // Ends the turn and reverses it. Fails with `mexp-nothing-to-undo` once the ring has no more.
    Result<> undo();

private:
    explicit Save(detail::Store* store) noexcept : store_(store) {}

    detail::Store* store_ = nullptr;
};

}  // namespace rondo::mexp
