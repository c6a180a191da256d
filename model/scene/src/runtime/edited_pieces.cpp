#include "runtime/edited_pieces.h"

#include <algorithm>

#include "project/project_state.h"
#include "runtime/entanglement.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {
namespace {

bool is_same_in_files(const World& world, const Record& before, const Record& after, Key key) {
    const Cell& a = effective_cell(*before.prototype, before.delta, key);
    const Cell& b = effective_cell(*after.prototype, after.delta, key);
    if (a.form == Cell::Form::missing || b.form == Cell::Form::missing) return a.form == b.form;
    if (a.second.origin == b.second.origin && a.value == b.value) return true;
    return is_equal_when_resolved({world, before, a}, {world, after, b});
}

class PiecesEditor {
public:
    using Step = ReplacedPieces::Step;

    PiecesEditor(World& world, PiecesEdit& edit, ReplacedPieces& replaced)
        : world_(world),
          content_(*world.content),
          edit_(edit),
          table_(*edit.excerpt),
          past_(replaced) {}
    PiecesEditor(const PiecesEditor&) = delete;
    PiecesEditor& operator=(const PiecesEditor&) = delete;
    // Takes back the new values, unless the edit is complete.
    ~PiecesEditor() {
        for (; !is_complete_ && !replaced_.empty(); replaced_.pop_back()) {
            RunTimeLayer(world_, replaced_.back().first).release();
            world_.records[replaced_.back().first] = replaced_.back().second;
        }
        if (has_entries_ && !is_complete_) content_.excerpts.erase(first_entry_);
    }

    Result<std::optional<SceneUpdate>> run() {
        const std::optional<SceneUpdate> takes_rebuild;
        first_entry_ = content_.next_edited_entry;
        if (!is_regular_if_mold() || table_.size() >= vacant_entry - first_entry_ ||
            !can_replace_values(world_, table_) || !find_former_records() || !find_records() ||
            !has_sound_parents() || !find_spawned_below_removed() ||
            !leaves_the_games_structure()) {
            return takes_rebuild;
        }
        if (const Result<> fits = world_.make_room_for(new_count_); !fits) return takes_rebuild;
        content_.excerpts.emplace(first_entry_,
                                  EditedTable{edit_.library, std::move(edit_.excerpt)});
        has_entries_ = true;
        const Result<bool> has_values = replace_values();
        if (!has_values) return has_values.error();
        if (!*has_values) return takes_rebuild;
        // Whether a piece is active may change for any number of those below it.
        update_.changed.reserve(update_.changed.size() + table_.size() +
                                (may_switch_ ? content_.size : 0));
        world_.dormant.reserve(world_.dormant.size() + update_.removed.size());
        past_.reserve((3 * std::size_t{table_.size()}) + (2 * update_.removed.size()) +
                      deleted_.size());
        complete();
        return std::optional(std::move(update_));
    }

private:
    // The rest only looks, up to replace_values().

    // In a mold a parent is found only by its whole address, and a piece may replace the base's.
    [[nodiscard]] bool is_regular_if_mold() const {
        if (!table_.source->is_mold) return true;
        if (content_.is_irregular_mold) return false;
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            if (table_.entries[i].is_displaced) return false;
            if (!table_.is_own(i) || i == table_.root || table_.entries[i].parent != no_index)
                continue;
            const Piece parent = world_.find(table_.text_of(i).parent_id);
            if (!parent || table_.find(parent.id()) != no_index) return false;
            const Layer from = world_.made_from(PieceAccess::record(parent));
            if (from.table->written_address(from.entry) !=
                table_.source->value(table_.text_of(i).parent).get_or(""))
                return false;
        }
        return true;
    }

    [[nodiscard]] bool is_own(std::uint32_t number) const noexcept {
        const Layer from = world_.made_from(world_.records[number]);
        return from.table->is_own(from.entry);
    }

    // A piece that is deleted, or gets another mold or type, gives up all the records that it
    // brought. The excerpt takes over those whose IDs it has, and the others are deleted.
    bool find_former_records() {
        std::vector<std::uint32_t> tops;
        tops.reserve(edit_.deleted.size());
        for (const PieceId id : edit_.deleted) tops.push_back(world_.number_of(id));
        for (std::uint32_t i = table_.first_own; i < table_.size(); ++i) {
            const std::uint32_t number = world_.number_of(table_.entries[i].id);
            if (number == no_index || is_same_piece(i, number)) continue;
            if (i == table_.root) return false;
            tops.push_back(number);
        }
        std::vector<PieceId> ids;
        for (const std::uint32_t top : tops) {
            if (top == no_index || !is_own(top)) continue;
            const Record& record = world_.records[top];
            if (!is_live(record)) return false;
            const Table* mold = world_.mold_of(record).table;
            mold != nullptr ? derive_ids(*mold, {record.id}, ids) : ids.assign(1, {record.id});
            for (std::uint32_t i = 0; i < ids.size(); ++i) {
                if ((mold == nullptr || !mold->entries[i].is_displaced) && !give_up(ids[i]))
                    return false;
            }
        }
        std::sort(deleted_.begin(), deleted_.end());
        return true;
    }

    bool give_up(PieceId id) {
        const std::uint32_t entry = table_.find(id);
        const Piece old = world_.find(id);
        if (entry == no_index) {
            deleted_.push_back(world_.number_of(id));
            if (old) update_.removed.push_back(id);
            return !edit_.has_other_children(id);
        }
        is_taken_over_[entry] = true;
        if (table_.source->is_mold && table_.is_own(entry) != is_own(world_.number_of(id)))
            return false;
        return !old || table_.is_own(entry) || table_.entries[entry].is_absent ||
               old.parent().id() == parent_after(id);
    }

    // Whether the entry may have this record, or with no_index a new one.
    [[nodiscard]] bool fits_record(std::uint32_t entry, std::uint32_t number) const {
        const bool is_free = number == no_index || is_taken_over_[entry];
        if (table_.is_own(entry))
            return !table_.entries[entry].is_absent && (is_free || is_same_piece(entry, number));
        const std::uint32_t copy = table_.first_own + table_.entries[entry].copy;
        return is_free == (numbers_[copy] == no_index || is_taken_over_[copy]);
    }

    bool find_records() {
        numbers_.assign(table_.size(), no_index);
        // A copy comes after its pieces, and is needed first.
        for (std::uint32_t i = table_.size(); i-- > 0;) {
            const TableEntry& entry = table_.entries[i];
            if (entry.is_displaced) continue;
            const std::uint32_t number = numbers_[i] = world_.number_of(entry.id);
            const bool was_live = number != no_index && is_live(world_.records[number]);
            if (!fits_record(i, number)) return false;
            if (was_live == entry.is_absent || number == no_index) {
                if (edit_.has_other_children(entry.id)) return false;
                if (was_live) update_.removed.push_back(entry.id);
                if (!entry.is_absent) update_.added.push_back(entry.id);
                may_switch_ = may_switch_ || entry.is_inactive;
                new_count_ += was_live ? 0 : 1;
            }
        }
        std::reverse(update_.added.begin(), update_.added.end());
        return true;
    }

    // Whether the record is the file's own live piece, and brings the same pieces as the entry.
    [[nodiscard]] bool is_same_piece(std::uint32_t entry, std::uint32_t number) const {
        const Record& record = world_.records[number];
        const UsedMold was = world_.mold_of(record);
        const UsedMold is = table_.mold_placed_at(entry);
        return is_live(record) && is_own(number) && was.table == is.table && was.path == is.path &&
               record.prototype->type == table_.entries[entry].prototype->type;
    }

    [[nodiscard]] bool may_have_moved(PieceId own) const {
        return std::binary_search(edit_.moved.begin(), edit_.moved.end(), own);
    }

    // no_index if the game has put nothing under `parent`.
    [[nodiscard]] std::uint32_t first_child_from_game(std::uint32_t parent) const noexcept {
        const std::uint32_t last = world_.last_child_from_files(parent);
        return last != no_index ? world_.records[last].next : world_.first_child(parent);
    }

    // They go with the piece that they were spawned under.
    bool find_spawned_below_removed() {
        std::vector<std::uint32_t> parents;
        parents.reserve(update_.removed.size());
        for (const PieceId id : update_.removed) parents.push_back(world_.number_of(id));
        while (!parents.empty()) {
            const std::uint32_t parent = parents.back();
            parents.pop_back();
            for (std::uint32_t child = first_child_from_game(parent); child != no_index;
                 child = world_.records[child].next) {
                if (!world_.is_spawned(world_.records[child])) return false;
                parents.push_back(child);
                deleted_.push_back(child);
                update_.removed.push_back({world_.records[child].id});
            }
        }
        std::sort(deleted_.begin(), deleted_.end());
        return true;
    }

    // Only a rebuild knows what becomes of the game's changes to pieces that move or go.
    [[nodiscard]] bool leaves_the_games_structure() const {
        if (edit_.has_other_old_addresses && may_use_old_addresses(world_, deleted_)) return false;
        const auto can_go = [&](std::uint32_t number) { return can_remove(world_, number); };
        const auto is_rearranged = [&](std::uint32_t entry) {
            const PieceId own = table_.written_piece(entry).id;
            return is_taken_over_[table_.find(own)] ||
                   (table_.is_own(entry) && may_have_moved(own));
        };
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            if (numbers_[i] == no_index || !is_live(world_.records[numbers_[i]])) continue;
            if (table_.entries[i].is_absent && !can_go(numbers_[i])) return false;
            // An inherited piece that comes back finds its place by its siblings.
            const bool needs_place =
                is_rearranged(i) || (!table_.is_own(i) && !update_.added.empty());
            if (needs_place && world_.is_placed_by_game(numbers_[i])) return false;
        }
        return std::all_of(deleted_.begin(), deleted_.end(), can_go);
    }

    // Zero for a root.
    [[nodiscard]] PieceId parent_after(PieceId id) const noexcept {
        const std::uint32_t entry = table_.find(id);
        if (entry == no_index) return world_.find(id).parent().id();
        return table_.is_own(entry) ? table_.text_of(entry).parent_id
                                    : table_.entries[table_.entries[entry].parent].id;
    }

    bool has_sound_parents() {
        for (std::uint32_t i = table_.first_own; i < table_.size(); ++i) {
            const PieceId id = table_.entries[i].id;
            const PieceId parent = parent_after(id);
            const Piece old = world_.find(id);
            const bool stays = old && !may_have_moved(id);
            if (stays && world_.is_placed_by_game(numbers_[i])) continue;
            // A piece whose parent is missing is a root.
            if (stays && !old.parent() && world_.number_of(parent) == no_index &&
                table_.find(parent) == no_index)
                continue;
            if (stays && old.parent().id() != parent) return false;
            if (parent && table_.find(parent) == no_index) {
                const Piece above = world_.find(parent);
                if (!above || std::binary_search(deleted_.begin(), deleted_.end(),
                                                 PieceAccess::number(above)))
                    return false;
                may_switch_ = may_switch_ || (!stays && !above.is_active());
            }
            if (!old || old.parent().id() == parent) continue;
            may_switch_ = may_switch_ || !old.is_active() || !world_.find(parent).is_active();
            if (content_.kept.has_moves()) return false;
            std::size_t steps = content_.size + table_.size();
            for (PieceId above = parent; above; above = parent_after(above)) {
                // Above a piece that the game has moved, the file's tree is another.
                const Piece piece = world_.find(above);
                if (above == id || steps-- == 0 ||
                    (piece && world_.is_placed_by_game(PieceAccess::number(piece))))
                    return false;
            }
        }
        return true;
    }

    // False if a run-time value no longer applies.
    Result<bool> replace_values() {
        replaced_.reserve(table_.size());
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            const TableEntry& entry = table_.entries[i];
            if (numbers_[i] == no_index || !is_live(world_.records[numbers_[i]])) continue;
            Record& record = world_.records[numbers_[i]];
            SceneChanges values;
            list_values(world_, record, false, values);
            const std::size_t count = values.changed.size() + values.patched.size();
            if (count != 0 && !entry.is_absent && entry.prototype->type != record.prototype->type)
                return false;
            if (entry.is_absent) continue;
            drop_superseded(*world_.project, values, edit_.superseded);
            note_differences(i, values, count != values.changed.size() + values.patched.size());

            replaced_.emplace_back(numbers_[i], record);
            record.prototype = entry.prototype;
            record.delta = entry.delta;
            record.entry = (first_entry_ + i) & vacant_entry;
            content_.patched.by_piece.erase(record.id);
            const Result<> done = RunTimeLayer(world_, numbers_[i]).replay_values(values);
            if (done.error().code == out_of_memory().code) return done.error();
            if (!done) return false;
        }
        return true;
    }

    void note_differences(std::uint32_t entry, const SceneChanges& run_time, bool has_superseded) {
        const std::uint32_t number = numbers_[entry];
        const auto [old_table, old_entry] = world_.made_from(world_.records[number]);
        const TableEntry& before = old_table->entries[old_entry];
        const TableEntry& after = table_.entries[entry];
        const Record was{before.prototype, before.delta, 0, world_.records[number].entry};
        const Record is{after.prototype, after.delta, 0, (first_entry_ + entry) & vacant_entry};
        const std::size_t written = past_.written.size();
        const auto compare = [&](const Slot& slot) {
            const Key key = PieceAccess::key(slot);
            const auto hides_it = [&](const SceneChanges::Set& set) {
                return set.property == key.name();
            };
            if (is_same_in_files(world_, was, is, key) ||
                std::any_of(run_time.changed.begin(), run_time.changed.end(), hides_it)) {
                return;
            }
            past_.written.emplace_back(number, key);
            may_switch_ = may_switch_ || key == world_.project->active;
        };
        // Unless it is taken over, both lie over the same mold or type.
        for (const TableEntry* side : {&before, &after}) {
            is_taken_over_[entry] ? for_each_property(*side->prototype, side->delta, compare)
                                  : for_each_override(*side->prototype, side->delta, compare);
        }
        if (has_superseded) {
            const Key key = info_of(edit_.superseded.at(after.id)).property()->key();
            past_.written.emplace_back(number, key);
            may_switch_ = may_switch_ || key == world_.project->active;
        }
        const bool is_renamed =
            before.name != after.name || before.prototype->type != after.prototype->type;
        if (is_renamed) past_.renamed.push_back(number);
        if (written != past_.written.size() || is_renamed) update_.changed.push_back(after.id);
    }

    // From here on, nothing can fail.

    void complete() noexcept {
        is_complete_ = true;
        // Also an edit that only deletes has to count, since the level's source is no longer the
        // text.
        content_.next_edited_entry += std::max<std::uint32_t>(table_.size(), 1);
        content_.has_stale_warnings = true;
        for (auto& [number, other] : replaced_) {
            std::swap(other, world_.records[number]);
            past_.replace_values(number, other);
        }
        past_.announce();
        add_records();
        place_own_pieces();
        remove_records();
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            if (numbers_[i] == no_index || !is_live(world_.records[numbers_[i]])) continue;
            world_.update_activity(numbers_[i], may_switch_ ? &update_.changed : nullptr);
        }
        std::vector<PieceId>& changed = update_.changed;
        std::erase_if(changed, [&](PieceId id) { return is_added(id); });
        std::sort(changed.begin(), changed.end());
        changed.erase(std::unique(changed.begin(), changed.end()), changed.end());
        // An excerpt that only deletes has no piece to keep it.
        if (content_.excerpts.at(first_entry_).records == 0) content_.excerpts.erase(first_entry_);
    }

    [[nodiscard]] bool is_added(PieceId id) const noexcept {
        const std::uint32_t entry = table_.find(id);
        return entry != no_index && is_added_[entry];
    }

    void add_records() noexcept {
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            const TableEntry& entry = table_.entries[i];
            if (entry.is_displaced ||
                (numbers_[i] != no_index && is_live(world_.records[numbers_[i]])))
                continue;
            const bool is_new = numbers_[i] == no_index;
            const auto old = world_.dormant.find(entry.id.value);
            if (is_new) {
                numbers_[i] = old != world_.dormant.end() ? old->second : world_.records.take();
                world_.records.set_aside(numbers_[i]);
            }
            past_.note(Step::added, numbers_[i]);
            Record& record = world_.records[numbers_[i]];
            if (!entry.is_absent && world_.is_dormant(entry.id.value, numbers_[i]))
                record.generation -= 2;
            world_.keep_entry(first_entry_ + i);
            record = {.prototype = entry.prototype,
                      .delta = entry.delta,
                      .generation = record.generation + (entry.is_absent ? 0 : 1),
                      .entry = (first_entry_ + i) & vacant_entry,
                      .id = entry.id.value};
            if (is_new) content_.index.insert(record.id, numbers_[i], world_.id_of());
            if (entry.is_absent) continue;
            is_added_[i] = true;
            world_.recent.note_added(numbers_[i]);
            if (content_.queries.is_built()) content_.queries.add(world_, numbers_[i]);
        }
        // Inherited children come first, in the order of their entries.
        for (std::uint32_t i = 0; i < table_.first_own; ++i) {
            const TableEntry& entry = table_.entries[i];
            if (entry.is_absent) continue;
            std::uint32_t& previous = last_child_[entry.parent];
            if (is_added_[i] || is_taken_over_[i]) {
                const std::uint32_t parent = numbers_[entry.parent];
                place(i, parent,
                      previous == no_index ? world_.first_child(parent)
                                           : world_.records[previous].next);
            }
            previous = numbers_[i];
        }
    }

    // From the last to the first, so that each one's next sibling is in its place.
    void place_own_pieces() noexcept {
        for (std::uint32_t i = table_.size(); i-- > table_.first_own;) {
            const PieceText& text = table_.text_of(i);
            if (!is_added_[i] && !may_have_moved(text.id)) continue;
            const std::uint32_t parent = PieceAccess::number(world_.find(text.parent_id));
            place(i, parent, next_in_scene(text.id, parent));
        }
    }

    // The sibling that one of the file's own pieces stands before.
    [[nodiscard]] std::uint32_t next_in_scene(PieceId id, std::uint32_t parent) const noexcept {
        while ((id = edit_.next_sibling(id))) {
            const std::uint32_t next = PieceAccess::number(world_.find(id));
            if (next != no_index && !world_.is_placed_by_game(next)) return next;
        }
        return first_child_from_game(parent);
    }

    void place(std::uint32_t entry, std::uint32_t parent, std::uint32_t next) noexcept {
        const std::uint32_t number = numbers_[entry];
        Record& record = world_.records[number];
        if (!is_added_[entry] && record.parent == parent && (record.next == next || number == next))
            return;
        past_.note(is_added_[entry] ? Step::linked : Step::moved, number);
        if (!is_added_[entry]) {
            if (record.parent != parent) {
                update_.changed.push_back({record.id});
                world_.recent.note_rearranged(number);
            }
            world_.loops.step_around_moved(world_, number);
            world_.unlink(number);
        }
        record.parent = parent;
        world_.link(number, next);
    }

    void remove_records() noexcept {
        for (const PieceId id : update_.removed) {
            const std::uint32_t number = world_.number_of(id);
            if (!world_.is_spawned(world_.records[number])) world_.dormant[id.value] = number;
        }
        for (const PieceId id : update_.removed) {
            if (const Piece piece = world_.find(id))
                past_.remove_subtree(PieceAccess::number(piece));
        }
        for (std::uint32_t i = 0; i < table_.first_own; ++i) {
            if (numbers_[i] == no_index || world_.records[numbers_[i]].entry == first_entry_ + i)
                continue;
            past_.note(Step::absent, numbers_[i]);
            world_.keep_entry(first_entry_ + i);
            world_.records[numbers_[i]].entry = (first_entry_ + i) & vacant_entry;
        }
        for (const std::uint32_t number : deleted_) {
            past_.note(Step::deleted, number);
            content_.index.erase(world_.records[number].id, world_.id_of());
            world_.records.set_aside(number);
        }
    }

    World& world_;
    WorldContent& content_;
    PiecesEdit& edit_;
    const Table& table_;
    ReplacedPieces& past_;
    std::uint32_t first_entry_ = 0;
    std::uint32_t new_count_ = 0;
    std::vector<std::uint32_t> numbers_;  // by entry
    std::vector<bool> is_added_ = std::vector<bool>(table_.size());
    std::vector<bool> is_taken_over_ = std::vector<bool>(table_.size());
    std::vector<std::uint32_t> last_child_ = std::vector<std::uint32_t>(table_.size(), no_index);
    std::vector<std::uint32_t> deleted_;
    std::vector<std::pair<std::uint32_t, Record>> replaced_;  // as they were

    SceneUpdate update_;
    bool may_switch_ = false;  // some piece on or off
    bool has_entries_ = false;
    bool is_complete_ = false;
};

}  // namespace

std::vector<PieceId> pieces_with_values(const World& world) {
    std::vector<PieceId> pieces;
    for (std::uint32_t number = 0; number < world.records.size(); ++number) {
        const Record& record = world.records[number];
        if (is_live(record) && !world.is_spawned(record) && world.has_own_delta(record))
            pieces.push_back({record.id});
    }
    return pieces;
}

void drop_superseded(ProjectState& project, SceneChanges& changes, const Superseded& superseded) {
    const auto is_superseded = [&](PieceId piece, const auto& key_of_change) {
        const auto found = superseded.find(piece);
        if (found == superseded.end() || found->second == Key()) return found != superseded.end();
        const Key key = key_of_change();
        return key != Key() && info_of(key).lies_in(info_of(found->second));
    };
    std::erase_if(changes.changed, [&](const SceneChanges::Set& set) {
        return is_superseded(set.piece, [&] { return project.key(set.property); });
    });
    std::erase_if(changes.patched, [&](const SceneChanges::Patch& patch) {
        return is_superseded(patch.piece, [&] { return *project.keys.path(patch.path); });
    });
}

Result<std::optional<SceneUpdate>> edit_pieces(World& world, PiecesEdit& edit,
                                               ReplacedPieces& replaced) {
    return PiecesEditor(world, edit, replaced).run();
}

}  // namespace rondo::detail::inline scenes
