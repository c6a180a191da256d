// What a Scene owns. Handles point at it and at its records, so a reload moves neither.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "access.h"
#include "flatten/mold_library.h"
#include "hash_tables.h"
#include "runtime/kept_changes.h"
#include "runtime/loops.h"
#include "storage/memory_meter.h"
#include "storage/piece_type.h"
#include "storage/record_pool.h"

namespace rondo::detail::inline scenes {

// A mold that has been spawned. A record's `entry` counts on from the level's entries into these.
struct SpawnedMold {
    const Table* table;
    std::uint32_t first_entry;
    AssetId saved_id;  // what a save calls the mold, beside its path
};

// All of a world that a reload replaces outright.
struct WorldContent {
    WorldContent(std::shared_ptr<MoldLibrary> molds, const Allocator& allocator)
        : meter(allocator), library(std::move(molds)) {}

    MemoryMeter meter;  // first, since it must outlive what it has allocated
    std::shared_ptr<MoldLibrary> library;
    std::unique_ptr<Table> level;
    std::vector<Diagnostic> warnings;
    WarnedPaths warned;

    // It also has the level's removed and destroyed pieces, whose records are never used again.
    IdIndex index{meter.allocator()};
    std::uint32_t first_root = no_index;
    std::size_t size = 0;

    std::vector<SpawnedMold> spawned_molds;
    // From the ways in which molds were asked for to an index into `spawned_molds`.
    HashMap<std::string, std::uint32_t> molds_by_name;
    DeltaStore deltas{meter.allocator()};
    PrototypeStore prototypes{meter.allocator()};
    HashMap<const Origin*, std::unique_ptr<Origin>> run_time_texts;
    IdGenerator ids;
    KeptChanges kept;
};

class World {
public:
    static Result<std::unique_ptr<World>> make(std::shared_ptr<ProjectState> project,
                                               std::shared_ptr<MoldLibrary> library,
                                               const SharedSource& source);
    World(std::shared_ptr<ProjectState> owner, std::shared_ptr<MoldLibrary> library);

    // In world.cpp: the tree.

    // The handle of a record. No piece for no_index.
    [[nodiscard]] Piece piece(std::uint32_t number) const noexcept {
        return number == no_index ? Piece() : PieceAccess::piece(this, records[number], number);
    }
    // Gives an IdIndex the ID of each record.
    [[nodiscard]] auto id_of() const noexcept {
        return [this](std::uint32_t number) { return records[number].id; };
    }
    // The record with this ID, or no_index. It finds the level's removed and destroyed pieces too.
    [[nodiscard]] std::uint32_t number_of(PieceId id) const noexcept {
        return content->index.find(id.value, id_of());
    }
    [[nodiscard]] Piece find(PieceId id) const noexcept;
    [[nodiscard]] bool owns(const Piece& piece) const noexcept {
        return piece && PieceAccess::world(piece) == this;
    }
    // The table and entry that a record was made from.
    [[nodiscard]] Layer made_from(const Record& record) const noexcept;
    [[nodiscard]] bool is_spawned(const Record& record) const noexcept {
        return record.entry >= content->level->size();
    }
    // The piece above, or the piece itself, that was made from this entry of the same table.
    [[nodiscard]] const Record& enclosing(const Record& record, std::uint32_t entry) const noexcept;
    // The next piece in tree order that is below `top`, which may be no_index.
    [[nodiscard]] std::uint32_t following(std::uint32_t number, std::uint32_t top) const noexcept;
    // The next piece in tree order that is below `top` and not below `number`.
    [[nodiscard]] std::uint32_t following_subtree(std::uint32_t number,
                                                  std::uint32_t top) const noexcept;
    // The first child of `parent`, or the first root for no_index.
    [[nodiscard]] std::uint32_t first_child(std::uint32_t parent) const noexcept {
        return parent == no_index ? content->first_root : records[parent].first_child;
    }
    // The sibling before this piece, or no_index.
    [[nodiscard]] std::uint32_t previous_sibling(std::uint32_t number) const noexcept {
        return first_child(records[number].parent) == number ? no_index : records[number].previous;
    }
    // The ID that a Ref in one of the piece's cells means. Zero if it holds no address.
    [[nodiscard]] PieceId target_of(const Record& record, const Cell& cell,
                                    std::string_view address) const noexcept;
    void destroy(std::uint32_t number) noexcept;

    // In spawn.cpp.

    // Loads a mold, and returns its index in `spawned_molds`.
    Result<std::uint32_t> find_mold(std::string_view path);
    Result<std::uint32_t> find_mold(const AssetReference& reference);
    // find_mold() for a save's reference. The next save names the mold by the same ID, whatever ID
    // the file has now, since an edit that put another mold at that path may be undone.
    Result<std::uint32_t> find_saved_mold(const AssetReference& reference);
    // A copy of what find_mold() gave. Without an ID, it makes one.
    Result<Piece> spawn(std::uint32_t mold, const Piece& parent, PieceId id = {});

    // In set_property.cpp.
    Result<> set(std::uint32_t number, Key key, const PropertyValue& value);
    Result<> revert(std::uint32_t number, Key key);

    // In changes.cpp and replay.cpp.
    [[nodiscard]] SceneChanges changes() const;
    Result<std::vector<Diagnostic>> apply(const SceneChanges& changes,
                                          std::uint64_t max_memory = MemoryMeter::unlimited);

    // In rebuild.cpp. It keeps handles and the changes in `kept`, and changes nothing if it fails.
    Result<SceneUpdate> rebuild(std::shared_ptr<MoldLibrary> library, const SharedSource& source,
                                const SceneChanges& kept);
    Result<SceneUpdate> reload(std::string_view path);

    const std::shared_ptr<ProjectState> project;
    RecordPool records;
    std::unique_ptr<WorldContent> content;
    mutable Loops loops;
    // Set by an owner that gives the world texts which are not on the disk. It may refuse to have a
    // file read again, and such a world shares no molds with the project.
    std::function<Result<>(const std::string& path)> reload_guard;

private:
    bool populate();
    void link(std::uint32_t number) noexcept;
    void unlink(std::uint32_t number) noexcept;
    void retire(std::uint32_t number) noexcept;
    [[nodiscard]] bool has_own_delta(const Record& record) const noexcept;

    [[nodiscard]] const SpawnedMold& mold_of_spawned(const Record& record) const noexcept;
    Result<std::uint32_t> add_mold(const AssetReference& reference, const std::string& name,
                                   bool keeps_id);
    bool derive_spawn_ids(const Table& mold, PieceId id);

    Result<Cell> make_run_time_cell(const DeclaredProperty* declared, const PropertyValue& value);
    bool store(Record& record, Key key, const Cell* cell);
    void release_text(const Cell& cell) noexcept;
    void update_activity(std::uint32_t top) noexcept;

    void list_spawn(const Record& root, SceneChanges& changes) const;
    bool take_over(World& fresh);
    [[nodiscard]] bool refers_to(const std::string& path) const;
    Result<> require_reloadable(const std::string& path, MoldLibrary& library) const;

    // Scratch space.
    std::vector<PieceId> spawn_ids_;
    std::vector<std::uint32_t> spawn_numbers_;
};

Result<Scene> make_scene(std::shared_ptr<ProjectState> project,
                         std::shared_ptr<MoldLibrary> library, const SharedSource& source);

// The ID of each of the mold's entries in a copy that has this ID.
void derive_ids(const Table& mold, PieceId copy, std::vector<PieceId>& ids);

Diagnostic no_such_piece();

}  // namespace rondo::detail::inline scenes
