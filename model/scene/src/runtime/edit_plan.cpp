#include "runtime/edit_plan.h"

#include "level_file/refs.h"
#include "runtime/file_tree.h"
#include "runtime/run_time_layer.h"

namespace rondo::detail::inline scenes {
namespace {

bool has_same_pieces(const Table& a, const Table& b) {
    return std::equal(a.entries.begin(), a.entries.end(), b.entries.begin(), b.entries.end(),
                      [](const TableEntry& x, const TableEntry& y) {
                          return x.id == y.id && x.parent == y.parent && x.owner == y.owner &&
                                 x.is_absent == y.is_absent;
                      });
}

class EditPlanner {
public:
    EditPlanner(const World& world, const PiecesEdit& edit)
        : world_(world),
          content_(*world.content),
          edit_(edit),
          table_(*edit.excerpt),
          before_(world),
          after_(world, table_, edit.pieces) {}

    std::optional<EditPlan> run() {
        plan_.first_entry = content_.next_edited_entry;
        if (table_.size() + 1 >= first_edited_clone - plan_.first_entry || !find_records())
            return std::nullopt;
        find_deleted();
        find_lives();
        find_spawned_below_going();
        if (!has_sound_parents() || !find_clones() || !find_spawned_copies()) return std::nullopt;
        find_referrers();
        if (concerns_kept_changes()) return std::nullopt;
        return std::move(plan_);
    }

private:
    using Planned = EditPlan::Planned;

    [[nodiscard]] const TableEntry& entry_of(const Record& record) const noexcept {
        const auto [table, entry] = world_.made_from(record);
        return table->entries[entry];
    }

    // False if the game or another of the file's pieces has one of the IDs.
    bool find_records() {
        const FileTree rest(world_, edit_.pieces);
        plan_.pieces.resize(table_.size());
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            if (table_.entries[i].is_displaced) continue;
            const PieceId id = table_.entries[i].id;
            const std::uint32_t number = world_.number_of(id);
            plan_.pieces[i] = {number, number, after_.parent_of({&table_, i})};
            if (number != no_index &&
                (world_.is_spawned(world_.records[number]) || rest.find(id).table != nullptr))
                return false;
        }
        return true;
    }

    void find_deleted() {
        for (const PieceId id : edit_.ids) {
            if (after_.find(id).table != nullptr || before_.find(id).table == nullptr) continue;
            const std::uint32_t number = world_.number_of(id);
            plan_.deleted.push_back(number);
            if (is_live(world_.records[number])) plan_.going.push_back(number);
            const auto present = edit_.present.find(id.value);
            if (present == edit_.present.end()) continue;
            const std::uint32_t entry = table_.find(present->second);
            if (entry == no_index || plan_.pieces[entry].former != no_index ||
                table_.entries[entry].is_absent)
                continue;
            plan_.pieces[entry].former = number;
            plan_.successors.emplace(id.value, present->second);
        }
    }

    void find_lives() {
        plan_.renewals.reserve(table_.size());
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            Planned& piece = plan_.pieces[i];
            const TableEntry& entry = table_.entries[i];
            const Record* old = piece.former != no_index ? &world_.records[piece.former] : nullptr;
            const bool was_live = old != nullptr && is_live(*old);
            const bool is_destroyed = old != nullptr && !was_live && !entry_of(*old).is_absent;
            const bool has_record = piece.number != no_index;
            piece.is_live = !entry.is_absent && !is_destroyed;
            piece.is_added = piece.is_live && !(was_live && has_record);
            if (!was_live) continue;
            if (!piece.is_live) {
                plan_.going.push_back(piece.number);
                continue;
            }
            piece.is_placed_by_game = world_.is_placed_by_game(piece.former);
            plan_.renewals.push_back({piece.former, plan_.first_entry + i, &entry_of(*old), &entry,
                                      has_record ? no_index : i});
        }
    }

    // They go with the piece that they were spawned under, unless the game has moved them there.
    void find_spawned_below_going() {
        std::vector<std::uint32_t>& going = plan_.going;
        for (std::size_t i = 0; i < going.size(); ++i) {
            const bool has_successor(plan_.successor_of({world_.records[going[i]].id}));
            for (std::uint32_t child = world_.first_child_from_game(going[i]); child != no_index;
                 child = world_.records[child].next) {
                const Record& record = world_.records[child];
                const Tie* tie = world_.tie_of(record);
                if (has_successor || !world_.is_spawned(record) ||
                    (tie != nullptr && tie->is_moved)) {
                    ++plan_.stranded_count;
                } else {
                    going.push_back(child);
                    plan_.deleted.push_back(child);
                }
            }
        }
        std::sort(going.begin(), going.end());
    }

    [[nodiscard]] PieceId parent_in_scene(PieceId id) const noexcept {
        const std::uint32_t entry = table_.find(id);
        if (entry != no_index && !plan_.pieces[entry].is_placed_by_game)
            return plan_.pieces[entry].parent;
        const std::uint32_t number =
            entry != no_index ? plan_.pieces[entry].former : world_.number_of(id);
        const std::uint32_t parent = world_.records[number].parent;
        const PieceId above = world_.piece(parent).id();
        return plan_.is_going(parent) ? plan_.successor_of(above) : above;
    }

    // `rooted` has the pieces that are known to, and gains those on the way.
    template <class ParentOf>
    [[nodiscard]] bool reaches_root(PieceId id, const ParentOf& parent_of,
                                    HashSet<std::uint64_t>& rooted) const {
        std::vector<PieceId> way;
        for (; id && !rooted.contains(id.value); id = parent_of(id)) {
            if (way.size() > std::size_t{world_.records.size()} + table_.size()) return false;
            way.push_back(id);
        }
        for (const PieceId each : way) rooted.insert(each.value);
        return true;
    }

    // False for a cycle, in the files or with the game's moves, and for a piece that comes to lie
    // under a destroyed one.
    bool has_sound_parents() {
        for (const Planned& piece : plan_.pieces) {
            if (!piece.is_live || piece.is_placed_by_game || !piece.parent) continue;
            const std::uint32_t above = table_.find(piece.parent);
            if (above != no_index ? !plan_.pieces[above].is_live : !world_.find(piece.parent))
                return false;
        }
        const auto in_files = [&](PieceId id) { return after_.parent_of(after_.find(id)); };
        const auto in_scene = [&](PieceId id) { return parent_in_scene(id); };
        HashSet<std::uint64_t> rooted_in_files;
        HashSet<std::uint64_t> rooted_in_scene;
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            const Planned& piece = plan_.pieces[i];
            if (piece.former == no_index) continue;
            const Layer was = world_.made_from(world_.records[piece.former]);
            if (before_.parent_of(was) == piece.parent && piece.former == piece.number) continue;
            has_moves_ = true;
            const PieceId id = table_.entries[i].id;
            if (!reaches_root(id, in_files, rooted_in_files) ||
                (piece.is_live && !content_.ties.empty() &&
                 !reaches_root(id, in_scene, rooted_in_scene)))
                return false;
        }
        return true;
    }

    // A clone follows its original's values. False if one loses its original.
    bool find_clones() {
        for (const PieceId id : edit_.ids) {
            for (auto each = content_.clones.lower_bound({id, {}});
                 each != content_.clones.end() && each->first == id; ++each) {
                const Piece clone = world_.find(each->second);
                const std::uint32_t number = PieceAccess::number(clone);
                if (!clone || entry_of(world_.records[number]).id != id || plan_.is_going(number))
                    continue;
                const PieceId successor = plan_.successor_of(id);
                const std::uint32_t entry = table_.find(successor ? successor : id);
                if (entry == no_index) return false;
                plan_.renewals.push_back({number, (plan_.first_entry + entry) | first_edited_clone,
                                          &entry_of(world_.records[number]),
                                          &table_.entries[entry]});
            }
        }
        return true;
    }

    // False if a mold that the game has spawned is gone, or has other pieces now.
    bool find_spawned_copies() {
        if (edit_.library == content_.library) return true;
        std::vector<const Table*> tables(content_.spawned_molds.size());
        for (const SpawnedMold& old : content_.spawned_molds) {
            if (old.kind == SpawnedMold::Kind::type || world_.is_of_file(old.table)) continue;
            const Result<const Table*> found = edit_.library->find(old.reference());
            if (found && *found == old.table) continue;
            if (!found || !has_same_pieces(**found, *old.table)) return false;
            tables[world_.index_of(old)] = *found;
            plan_.molds.emplace_back(
                world_.index_of(old),
                SpawnedMold{*found, old.first_entry, old.saved_id, old.kind, edit_.library});
        }
        for (std::uint32_t number = 0; !plan_.molds.empty() && number < world_.records.size();
             ++number) {
            const Record& record = world_.records[number];
            if (!is_live(record) || world_.is_of_file(world_.made_from(record).table)) continue;
            const SpawnedMold& old = world_.mold_of_spawned(record);
            const Table* table = tables[world_.index_of(old)];
            if (table == nullptr || plan_.is_going(number)) continue;
            plan_.renewals.push_back({number, record.entry, &entry_of(record),
                                      &table->entries[record.entry - old.first_entry]});
        }
        return true;
    }

    // The other pieces with a run-time Ref to one that gets another ID.
    void find_referrers() {
        if (plan_.successors.empty()) return;
        bool has_ref = false;
        for (const auto& [origin, owned] : content_.run_time_texts) {
            for_each_ref(origin->document.root(), [&](const Value& address) {
                has_ref = has_ref || plan_.successor_of(fold_address(address.get_or("")).id);
            });
        }
        if (!has_ref) return;
        HashSet<std::uint32_t> renewed;
        for (const EditPlan::Renewal& each : plan_.renewals) renewed.insert(each.number);
        for (std::uint32_t number = 0; number < world_.records.size(); ++number) {
            const Record& record = world_.records[number];
            if (!is_live(record) || !world_.has_own_delta(record) || renewed.contains(number) ||
                plan_.is_going(number))
                continue;
            SceneChanges values;
            list_values(world_, record, false, values);
            if (update_refs(plan_.successors, values)) {
                plan_.renewals.push_back(
                    {number, record.entry, &entry_of(record), &entry_of(record)});
            }
        }
    }

    // Whether a change that did not apply might do so now.
    [[nodiscard]] bool concerns_kept_changes() const {
        const KeptChanges& kept = content_.kept;
        const auto is_awaited = [&](PieceId id) { return kept.waits_on(id) || kept.is_hidden(id); };
        const auto has_awaited = [&](std::uint32_t number) {
            return is_awaited({world_.records[number].id});
        };
        return (edit_.library != content_.library && kept.has_molds()) ||
               std::any_of(edit_.present.begin(), edit_.present.end(),
                           [&](const auto& old) { return is_awaited({old.first}); }) ||
               (kept.has_moves() && (has_moves_ || plan_.stranded_count != 0)) ||
               std::any_of(edit_.ids.begin(), edit_.ids.end(), is_awaited) ||
               std::any_of(plan_.going.begin(), plan_.going.end(), has_awaited) ||
               std::any_of(plan_.renewals.begin(), plan_.renewals.end(),
                           [&](const EditPlan::Renewal& each) { return has_awaited(each.number); });
    }

    const World& world_;
    const WorldContent& content_;
    const PiecesEdit& edit_;
    const Table& table_;
    FileTree before_;
    FileTree after_;
    EditPlan plan_;
    bool has_moves_ = false;
};

}  // namespace

std::optional<EditPlan> plan_edit(const World& world, const PiecesEdit& edit) {
    return EditPlanner(world, edit).run();
}

}  // namespace rondo::detail::inline scenes
