// Making saved changes happen again, in a level that may have been edited since.
//
// Each change either applies, or gets a warning and is kept. Pieces are destroyed as early as they
// can be, so that the scene is never much larger than the one that was saved.
#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "hash_tables.h"
#include "runtime/old_addresses.h"
#include "runtime/world.h"

namespace rondo::detail::inline scenes {

class Replay {
public:
    // `before` is the world that the changes come from, if this is a reload.
    Replay(World& world, const SceneChanges& changes, const World* before)
        : world_(world),
          kept_(world.content->kept),
          meter_(world.content->meter),
          updated_(with_present_ids(
              present_ids_in(*world.content->level, world.content->level->source->was()), changes)),
          changes_(updated_ ? *updated_ : changes),
          before_(before) {}
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;
    ~Replay() { meter_.set_limit(); }

    Result<std::vector<Diagnostic>> run(std::uint64_t max_memory);

private:
    // Upper bounds for what lies on the standard heap, texts aside. A table or vector that grows
    // holds its old and its new block for a moment.
    static constexpr std::size_t listed_id_cost = 32;
    static constexpr std::size_t kept_change_cost = 768;
    static constexpr std::size_t warning_cost = (3 * sizeof(Diagnostic)) + 64;

    // In replay.cpp: values, names and reports.
    Result<> run_steps();
    Result<> replay_values();
    template <class Change>
    Result<> replay_value(const Change& change, const std::string& name, bool has_old_name);
    Result<Key> key_for(const SceneChanges::Set& set);
    Result<Key> key_for(const SceneChanges::Patch& patch);
    Result<> report_undeclared(const Piece& piece, const KeyInfo& property);
    Result<> report_unknown_field(const Piece& piece, const KeyInfo& key);
    Result<> replay_name(const SceneChanges::Rename& rename);
    [[nodiscard]] std::string id_and_address(PieceId id) const;
    [[nodiscard]] Diagnostic absence(PieceId id) const;
    // `kept_text` is the size of the texts that keeping the change will copy.
    Result<> warn(const std::string& what, const Diagnostic& cause, std::size_t kept_text = 0,
                  std::string_view code = "unapplied-change");
    static bool ends_replay(const Diagnostic& error);

    // In replay_pieces.cpp: which pieces there are, and where.
    Result<> replay_pieces();
    Result<> make_with_waiting(std::size_t first);
    Result<> make(const Arrival& arrival);
    Result<std::uint32_t> find_source(const Arrival& arrival);
    Result<std::uint32_t> find_mold(const AssetReference& reference);
    void warn_of_other_file(const AssetReference& saved, const Source& mold);
    Result<> replay_moves();
    Result<> keep_arrival(std::size_t index, const Diagnostic& cause);
    Result<> destroy_listed(std::span<const PieceId> ids);
    Result<> note_removal(const Piece& piece, PieceId top);
    Result<> make_root(std::uint32_t number);

    World& world_;
    KeptChanges& kept_;
    MemoryMeter& meter_;
    std::optional<SceneChanges> updated_;
    const SceneChanges& changes_;
    const World* before_;
    std::vector<Diagnostic> warnings_;

    std::vector<Arrival> arrivals_;
    std::vector<bool> is_kept_;
    std::vector<bool> is_skipped_;  // its piece is destroyed, or another arrival stands for it
    HashMap<std::uint64_t, std::vector<std::size_t>> waiting_;  // by the parent that they lack
    HashSet<std::uint64_t> movers_;
    HashSet<std::uint64_t> lifted_;  // out of a destroyed piece, before their own move
    std::vector<DestroyedCopy> destroyed_copies_;
    HashSet<std::uint64_t> listed_as_destroyed_;
    // What is gone for good, so that a change to it has nothing to wait for.
    HashSet<std::uint64_t> destroyed_;
    std::map<std::string, Result<std::uint32_t>> molds_;
    std::vector<PieceId> made_ids_;

    HashMap<std::string_view, Key> keys_;
    HashMap<std::string_view, Key> paths_;
    HashSet<std::pair<const PieceType*, const KeyInfo*>> reported_;
};

}  // namespace rondo::detail::inline scenes
