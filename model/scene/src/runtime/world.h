// What a Scene owns. Handles point at it and at its records, so a reload moves neither.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "access.h"
#include "flatten/mold_library.h"
#include "hash_tables.h"
#include "runtime/kept_changes.h"
#include "runtime/loops.h"
#include "runtime/parts.h"
#include "runtime/queries.h"
#include "runtime/recent_changes.h"
#include "storage/field_plan.h"
#include "storage/memory_meter.h"
#include "storage/piece_type.h"
#include "storage/record_pool.h"

namespace rondo::detail::inline scenes {

// What pieces were made from at run time. A record's `entry` counts on from the level's entries
// into these.
struct SpawnedMold {
    enum class Kind : std::uint8_t {
        mold,
        type,    // the table has one piece of that type
        clones,  // each record is a clone of one piece of a mold, or of the level
    };

    const Table* table;
    std::uint32_t first_entry;
    AssetId saved_id;  // what a save calls the mold, beside its path
    Kind kind = Kind::mold;
    std::shared_ptr<MoldLibrary> library{};        // which has the table's molds
    std::shared_ptr<PrototypeStore> extensions{};  // see World::extensions_for()

    [[nodiscard]] AssetReference reference() const { return {saved_id, table->source->path}; }
};

// What a piece needs to know once its parent no longer says where it comes from.
struct Tie {
    PieceId copy{};  // the spawned copy that it, or its original, was made in
    bool is_moved = false;
};

// A spawned copy that is destroyed, but that a save still needs for a piece that was moved out.
struct DestroyedCopy {
    PieceId id;
    std::uint32_t mold;  // an index into `spawned_molds`
};

// The entries of the pieces that an editor has changed since the last rebuild start here.
inline constexpr std::uint32_t first_edited_entry = 0x40000000;
// A clone of such a piece has its entry with these bits set.
inline constexpr std::uint32_t first_edited_clone = 0x60000000;

// For an entry of an edited piece, or of a clone of one.
constexpr std::uint32_t original_entry(std::uint32_t entry) noexcept {
    return entry & ~(first_edited_clone - first_edited_entry);
}

struct EditedTable {
    std::shared_ptr<MoldLibrary> library;  // which has the table's molds
    std::unique_ptr<Table> table;
    std::uint32_t records = 0;  // that are made from it
    std::shared_ptr<PrototypeStore> extensions{};
};

struct WorldContent;

// An editor, which gives a world texts that are not on the disk. Such a world shares no molds with
// the project.
class WorldOwner {
public:
    WorldOwner() = default;
    WorldOwner(const WorldOwner&) = delete;
    WorldOwner& operator=(const WorldOwner&) = delete;
    virtual ~WorldOwner() = default;

    virtual Result<> allow_reload(const std::string& path) = 0;
    // The world's file, with the edited pieces. Any thread that reads the world may call it.
    virtual Result<SharedSource> whole_source() = 0;
    // Before and after a rebuild gives the world this table. False if there is no memory.
    [[nodiscard]] virtual bool prepare_for(const Table& level) = 0;
    virtual void finish_rebuild(std::unique_ptr<WorldContent> old) noexcept = 0;
    // After the world has read its own file from the disk.
    virtual void note_reloaded_file() noexcept = 0;
    // Where a value stands now. Any thread that reads the world may call it.
    virtual Place place_of(const Source& source, const Value& value) = 0;
};

// All of a world that a reload replaces outright.
struct WorldContent {
    WorldContent(std::shared_ptr<MoldLibrary> molds, const Allocator& allocator)
        : meter(allocator), library(std::move(molds)), library_of_level(library) {}

    MemoryMeter meter;         // first, since it must outlive what it has allocated
    std::uint64_t serial = 0;  // which no other content of the project has
    // An editor that changes a mold replaces `library`, and the pieces that come from that mold.
    std::shared_ptr<MoldLibrary> library;
    std::shared_ptr<MoldLibrary> library_of_level;
    std::unique_ptr<Table> level;
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> unapplied;  // the warnings that the last rebuild gave for `kept`
    WarnedPaths warned;

    // By their first entries. They stand in for the same pieces of `level`.
    std::map<std::uint32_t, EditedTable> excerpts;
    std::uint32_t next_edited_entry = first_edited_entry;
    [[nodiscard]] bool has_excerpts() const noexcept {
        return next_edited_entry != first_edited_entry;
    }
    [[nodiscard]] auto excerpt_with(std::uint32_t entry) noexcept {
        return std::prev(excerpts.upper_bound(original_entry(entry)));
    }
    std::mutex warnings_mutex;
    bool has_stale_warnings = false;
    // Each `parent` in the file that has been missing since the last rebuild.
    std::set<PieceId> missing_parents;
    // Rises whenever the game loads a mold, or spawns, moves, renames or destroys a piece.
    std::uint64_t structure_version = 0;

    // It also has the level's removed and destroyed pieces, whose records are never used again.
    IdIndex index{meter.allocator()};
    std::uint32_t first_root = no_index;
    std::size_t size = 0;

    std::vector<SpawnedMold> spawned_molds;
    // From the ways in which molds were asked for to an index into `spawned_molds`.
    HashMap<std::string, std::uint32_t> molds_by_name;
    DeltaStore deltas{meter.allocator()};
    std::shared_ptr<PrototypeStore> extensions;  // for the pieces of `level`
    HashMap<const Origin*, std::unique_ptr<Origin>> run_time_texts;
    HashMap<std::string_view, std::unique_ptr<Origin>> variants;  // bare names, which cells share
    HashMap<const ChangedParts*, std::unique_ptr<ChangedParts>> changed_parts;
    ContainerIndexes container_indexes;
    PatchedValues patched;
    // The last change of layout that an object of floats needed, and the mold last spawned by path.
    struct LayoutStep {
        const FieldPlan* plan = nullptr;
        const DeclaredProperty* declared = nullptr;
        std::uint32_t wanted = 0;
        std::uint32_t from = 0;
        std::uint32_t to = 0;
    } last_layout_step;
    std::array<FloatPlaces, 8> float_places{};  // the most recent ones
    // By entry of the level: the flags of those under which its floats are its prototype's.
    Array<std::uint32_t> like_prototype{meter.allocator()};
    std::uint32_t next_float_flag = 1;
    std::pair<std::string, std::uint32_t> last_mold{{}, no_index};

    std::vector<std::unique_ptr<Table>> tables_of_types;
    // By ID. An editor can put their nodes back without memory.
    std::map<std::uint64_t, Tie> ties;
    std::map<std::uint64_t, std::string> names;
    // The ID of one of the file's pieces, and that of a clone which it has or has had.
    std::set<std::pair<PieceId, PieceId>> clones;
    std::vector<DestroyedCopy> destroyed_copies;  // for the kept moves
    IdGenerator ids;
    std::uint32_t drawn_ids = 0;
    KeptChanges kept;
    Queries queries;
};

class World {
public:
    static Result<std::unique_ptr<World>> make(std::shared_ptr<ProjectState> project,
                                               std::shared_ptr<MoldLibrary> library,
                                               const SharedSource& source);
    World(std::shared_ptr<ProjectState> of_project, std::shared_ptr<MoldLibrary> library);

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
        return record.entry >= content->level->size() &&
               (record.entry < first_edited_entry || record.entry >= first_edited_clone);
    }
    // The record must be spawned, and no clone of an edited piece.
    [[nodiscard]] const SpawnedMold& mold_of_spawned(const Record& record) const noexcept;
    [[nodiscard]] std::uint32_t index_of(const SpawnedMold& mold) const noexcept {
        return static_cast<std::uint32_t>(&mold - content->spawned_molds.data());
    }
    [[nodiscard]] bool is_clone(const Record& record) const noexcept {
        return is_spawned(record) && (record.entry >= first_edited_clone ||
                                      mold_of_spawned(record).kind == SpawnedMold::Kind::clones);
    }
    [[nodiscard]] UsedMold mold_of(const Record& record) const noexcept;
    // Null for a piece that is no clone and has never been moved.
    [[nodiscard]] const Tie* tie_of(const Record& record) const noexcept {
        const auto found = content->ties.find(record.id);
        return found != content->ties.end() ? &found->second : nullptr;
    }
    // The ID of what was made from `entry` together with this piece, or with its original. The
    // entry is the piece's own, or that of a copy which it lies in.
    [[nodiscard]] PieceId id_of_entry(const Record& record, std::uint32_t entry) const noexcept;
    // The spawned copy that the piece, or its original, was made in. Zero for those of the level.
    [[nodiscard]] PieceId copy_of(const Record& record) const noexcept;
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
    // Whether the game has put the piece where it stands. Such pieces follow their other siblings.
    [[nodiscard]] bool is_placed_by_game(std::uint32_t number) const noexcept {
        return is_spawned(records[number]) || tie_of(records[number]) != nullptr;
    }
    // The last child of `parent`, or the last root, that stands where the files put it. no_index if
    // there is none.
    [[nodiscard]] std::uint32_t last_child_from_files(std::uint32_t parent) const noexcept;
    // The first of those that the game has put there, or no_index.
    [[nodiscard]] std::uint32_t first_child_from_game(std::uint32_t parent) const noexcept {
        const std::uint32_t last = last_child_from_files(parent);
        return last != no_index ? records[last].next : first_child(parent);
    }
    // The ID that a Ref in one of the piece's values means. Zero if it holds no address.
    [[nodiscard]] PieceId target_of(const Record& record, const Author& author,
                                    std::string_view address) const noexcept;
    // Where a value in one of the world's cells is written. None if it has no text.
    [[nodiscard]] Place place_of(const Author& author) const;
    [[nodiscard]] std::span<const Diagnostic> warnings() const noexcept;
    // Whether the table has pieces of the world's own file.
    [[nodiscard]] bool is_of_file(const Table* table) const noexcept {
        return table == content->level.get() || table->is_excerpt;
    }
    void destroy(std::uint32_t number) noexcept;
    // destroy() for an editor, which may bring the pieces back: their records stay in the index.
    void remove_subtree(std::uint32_t number) noexcept;
    // Ends the life of one piece that has been unlinked.
    void retire(std::uint32_t number) noexcept;
    // For a record that is made from this entry from now on, which keeps its excerpt alive.
    void keep_entry(std::uint32_t entry) noexcept {
        if (entry >= first_edited_entry) ++content->excerpt_with(entry)->second.records;
    }
    // For one that no longer is. An excerpt goes with its last record.
    void leave_entry(std::uint32_t entry) noexcept;
    [[nodiscard]] bool is_dormant(std::uint64_t id, std::uint32_t number) const noexcept {
        const auto found = dormant.find(id);
        return found != dormant.end() && found->second == number;
    }
    // Puts it before `next`, or for no_index last, among the children of the parent that it names.
    void link(std::uint32_t number, std::uint32_t next = no_index) noexcept;
    void unlink(std::uint32_t number) noexcept;
    Result<> make_room_for(std::uint32_t count);

    // In world.cpp: the values. To change them, see RunTimeLayer.

    [[nodiscard]] bool has_own_delta(const Record& record) const noexcept;
    // Where the record's prototype is extended. The store knows prototypes by their addresses, so
    // it must go with the record's table.
    PrototypeStore& extensions_for(const Record& record);
    // A property as it would be without the game's changes.
    [[nodiscard]] const Cell& cell_in_files(const Record& record, Key key) const noexcept;
    // The cell for a variant without data that the game has set before. Missing for any other text.
    [[nodiscard]] Cell shared_variant(std::string_view text) const noexcept;
    // take_shortcut() for a key at which the piece has no leaf.
    [[nodiscard]] const Node* unchanged_node(const Record& record,
                                             const KeyInfo& key) const noexcept {
        if (!key.is_path()) return nullptr;
        if (!key.step().is_named &&
            content->deltas.find_leaf(record.delta, *key.parent()) != nullptr)
            return nullptr;
        return take_shortcut(*find_cell(record, key.property(), key.property()->number), key);
    }
    [[nodiscard]] Value unchanged_part(const Record& record, const KeyInfo& key) const noexcept {
        const KeyInfo& property = *key.property();
        return value_at_node(*find_cell(record, &property, property.number),
                             unchanged_node(record, key));
    }

    // In structure.cpp. `parent` is no_index for a root.

    [[nodiscard]] bool lies_within(std::uint32_t number, std::uint32_t top) const noexcept;
    Result<> reparent(std::uint32_t number, std::uint32_t parent);
    // The piece's tie, which it needs before it leaves its parent.
    Tie& tie(std::uint32_t number);
    // Makes it the last child of `parent`. The caller updates its activity.
    void relink(std::uint32_t number, std::uint32_t parent) noexcept;
    Result<> rename(std::uint32_t number, std::string_view name);
    Result<Piece> clone(std::uint32_t number);
    // After `active` or the parent of this one piece has changed. `switched` must have room for the
    // pieces that change with it.
    void update_activity(std::uint32_t top, std::vector<PieceId>* switched = nullptr) noexcept;
    // After any number of pieces have moved.
    void settle_activity() noexcept;

    // In spawn.cpp.

    // Loads a mold, and returns its index in `spawned_molds`.
    Result<std::uint32_t> find_mold(std::string_view path);
    Result<std::uint32_t> find_mold(const AssetReference& reference);
    // find_mold() for a save's reference. The next save names the mold by the same ID, whatever ID
    // the file has now, since an edit that put another mold at that path may be undone.
    Result<std::uint32_t> find_saved_mold(const AssetReference& reference);
    // The same for the pieces of a type.
    Result<std::uint32_t> find_type(std::string_view type);
    // The same for the clones of a mold's pieces, or with no_index for those of the level's.
    Result<std::uint32_t> find_clones_of(std::uint32_t mold);
    // A copy of what find_mold() or find_type() gave. Without an ID, it makes one.
    Result<Piece> spawn(std::uint32_t mold, const Piece& parent, PieceId id = {});
    // One piece that has the values which the files give to `original`. Without an ID, it makes
    // one.
    Result<Piece> add_clone(const Record& original, const Piece& parent, PieceId id);
    // The same for an entry of what find_clones_of() gave.
    Result<Piece> add_clone(std::uint32_t clones, std::uint32_t entry, PieceId copy,
                            const Piece& parent, PieceId id);

    // In changes.cpp. A reload needs the properties with `saved: false` too.
    [[nodiscard]] SceneChanges changes(bool only_saved = false) const;

    // In rebuild.cpp. It keeps handles and the changes in `kept`, and changes nothing if it fails.
    // For an edit, `edited` is the file as it was: see carried_over().
    Result<SceneUpdate> rebuild(std::shared_ptr<MoldLibrary> library, const SharedSource& source,
                                SceneChanges kept, const Source* edited = nullptr);
    Result<SceneUpdate> reload(std::string_view path);
    // Makes `level` the table of all the file's pieces again. Nothing that shows changes.
    Result<> absorb_excerpts();
    // In way_back.cpp. Takes back all rebuilds since copy_records() gave `old`.
    void go_back_to(World& old) noexcept;

    const std::shared_ptr<ProjectState> project;
    RecordPool records;
    std::unique_ptr<WorldContent> content;
    mutable Loops loops;
    ChangeTracker recent;
    std::shared_ptr<WorldOwner> owner;
    // For an editor, by ID: the records of removed pieces. No other piece gets one, so a piece that
    // comes back takes its old generation again, and its handles work. It stays listed until the
    // next rebuild, since listing it again could need memory.
    HashMap<std::uint64_t, std::uint32_t> dormant;

private:
    bool populate();
    void remove_subtree(std::uint32_t number, bool frees_spawned) noexcept;
    bool update_own_activity(std::uint32_t number) noexcept;

    Result<std::uint32_t> add_mold(const AssetReference& reference, const std::string& name,
                                   bool keeps_id);
    Result<Piece> add_clone(std::uint32_t entry, const Layer& original, PieceId copy,
                            const Piece& parent, PieceId id);
    Result<std::uint32_t> add_entries(const std::string& name, const Table& table, AssetId id,
                                      SpawnedMold::Kind kind);
    template <class IsFree>
    Result<PieceId> choose_id(PieceId wanted, const IsFree& is_free);
    Result<PieceId> choose_free_id(PieceId wanted);
    void enter_scene(std::uint32_t number, std::uint32_t entry, const TableEntry& made_from,
                     PieceId id, std::uint32_t parent) noexcept;

    bool take_over(World& fresh, const SceneUpdate& update);
    void note_differences(const Piece& before, const Piece& after) noexcept;
    void note_reloaded(const World& fresh, const SceneUpdate& update) noexcept;
    [[nodiscard]] bool refers_to(const std::string& path) const;
    Result<> require_reloadable(const std::string& path, MoldLibrary& library) const;
    Result<std::shared_ptr<MoldLibrary>> library_after(const std::string& path, MoldLibrary& old);

    // Scratch space.
    std::vector<PieceId> spawn_ids_;
    std::vector<std::uint32_t> spawn_numbers_;
};

Result<Scene> make_scene(std::shared_ptr<ProjectState> project,
                         std::shared_ptr<MoldLibrary> library, const SharedSource& source);

// The ID of each of the mold's entries in a copy that has this ID.
void derive_ids(const Table& mold, PieceId copy, std::vector<PieceId>& ids);

Diagnostic no_such_piece();
Diagnostic id_is_taken(PieceId id);

}  // namespace rondo::detail::inline scenes
