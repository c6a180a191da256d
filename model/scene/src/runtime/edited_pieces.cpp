#include "runtime/edited_pieces.h"

#include <algorithm>

#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/edited_tree.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"
#include "sort_uniquely.h"

namespace rondo::detail::inline scenes {
namespace {

bool is_same_in_files(const World& world, const Record& before, const Record& after, Key key) {
    const Cell& a = effective_cell(*before.prototype, before.delta, key);
    const Cell& b = effective_cell(*after.prototype, after.delta, key);
    if (a.form == Cell::Form::missing || b.form == Cell::Form::missing) return a.form == b.form;
    if (a.second.origin == b.second.origin && a.value == b.value) return true;
    return is_equal_when_resolved({world, before, a}, {world, after, b});
}

bool declares_run_time_values(const PieceType& type, const World& world, const Record& record) {
    bool has_all = true;
    const auto look_for = [&](Key key) {
        has_all = has_all && slot_of(*type.prototype, key).name != nullptr;
    };
    for_each_override(*record.prototype, record.delta, [&](const Slot& slot) {
        if (slot.cell.scope == Cell::run_time) look_for(PieceAccess::key(slot));
    });
    for (const Leaf& leaf : world.content->deltas.layouts.leaves_of(record.delta.layout()))
        look_for(leaf.path->property()->key());
    return has_all;
}

class PiecesEditor {
public:
    PiecesEditor(World& world, PiecesEdit& edit, EditPlan& plan, ReplacedPieces& replaced)
        : world_(world),
          content_(*world.content),
          edit_(edit),
          table_(*edit.excerpt),
          plan_(plan),
          past_(replaced),
          tree_(world, edit, plan, replaced) {
        content_.excerpts.emplace(plan.first_entry,
                                  EditedTable{edit.library, std::move(edit.excerpt)});
        past_.molds.swap(plan.molds);
        past_.swap_molds();
    }
    PiecesEditor(const PiecesEditor&) = delete;
    PiecesEditor& operator=(const PiecesEditor&) = delete;
    // Takes back the new values, unless the edit is complete.
    ~PiecesEditor() {
        if (is_complete_) return;
        for (; !old_records_.empty(); old_records_.pop_back()) {
            const std::uint32_t number = plan_.renewals[old_records_.size() - 1].number;
            RunTimeLayer(world_, number).release();
            world_.records[number] = old_records_.back();
        }
        past_.swap_molds();
        content_.container_indexes.clear();
        content_.excerpts.erase(plan_.first_entry);
    }

    Result<std::optional<SceneUpdate>> run() {
        const std::optional<SceneUpdate> takes_rebuild;
        std::uint32_t new_count = 0;
        for (std::uint32_t i = 0; i < table_.size(); ++i) {
            const EditPlan::Planned& piece = plan_.pieces[i];
            if (piece.is_added) update_.added.push_back(table_.entries[i].id);
            if (piece.is_added || piece.number == no_index) ++new_count;
        }
        if (!world_.make_room_for(new_count)) return takes_rebuild;
        old_records_.reserve(plan_.renewals.size());
        for (const EditPlan::Renewal& each : plan_.renewals) {
            const Result<> done = renew(each);
            if (done.error().code == out_of_memory().code) return done.error();
            if (!done) return takes_rebuild;
        }
        for (const std::uint32_t number : plan_.going)
            update_.removed.push_back({world_.records[number].id});
        note_new_parents();
        if (!switching_.empty()) update_.changed.reserve(update_.changed.size() + most_switches());
        past_.reserve(plan_.renewals.size() + tree_.step_count());
        complete();
        return std::optional(std::move(update_));
    }

private:
    // Lays the record's run-time values over its new ones. It fails if one no longer applies.
    Result<> renew(const EditPlan::Renewal& renewal) {
        Record& record = world_.records[renewal.number];
        SceneChanges values;
        list_values(world_, record, false, values);
        const std::size_t count = values.changed.size() + values.patched.size();
        if (renewal.after->prototype->type != record.prototype->type &&
            !declares_run_time_values(*renewal.after->prototype->declared, world_, record))
            return Diagnostic{"unknown-property"};
        drop_superseded(*world_.project, values, edit_.superseded);
        const bool has_new_refs = update_refs(plan_.successors, values);
        if (renewal.successor == no_index) {
            note_differences(renewal, values,
                             count != values.changed.size() + values.patched.size());
            if (has_new_refs) update_.changed.push_back({record.id});
        }
        old_records_.push_back(record);
        record.prototype = renewal.after->prototype;
        record.delta = renewal.after->delta;
        record.entry = renewal.entry & vacant_entry;
        content_.patched.by_piece.erase(record.id);
        return RunTimeLayer(world_, renewal.number).replay_values(values);
    }

    void note_differences(const EditPlan::Renewal& renewal, const SceneChanges& run_time,
                          bool has_superseded) {
        const TableEntry& before = *renewal.before;
        const TableEntry& after = *renewal.after;
        Record was = world_.records[renewal.number];
        was.prototype = before.prototype;
        was.delta = before.delta;
        Record is = was;
        is.prototype = after.prototype;
        is.delta = after.delta;
        is.entry = renewal.entry & vacant_entry;
        const std::size_t written = past_.written.size();
        const auto note_written = [&](Key key) {
            past_.written.emplace_back(renewal.number, key);
            if (key == world_.project->active) switching_.push_back(renewal.number);
        };
        const auto compare = [&](const Slot& slot) {
            const Key key = PieceAccess::key(slot);
            const auto hides_it = [&](const SceneChanges::Set& set) {
                return set.property == key.name();
            };
            if (!is_same_in_files(world_, was, is, key) &&
                std::none_of(run_time.changed.begin(), run_time.changed.end(), hides_it))
                note_written(key);
        };
        for (const TableEntry* side : {&before, &after}) {
            before.prototype == after.prototype
                ? for_each_override(*side->prototype, side->delta, compare)
                : for_each_property(*side->prototype, side->delta, compare);
        }
        if (has_superseded) note_written(info_of(edit_.superseded.at({is.id})).property()->key());
        const bool is_renamed =
            before.name != after.name || before.prototype->type != after.prototype->type;
        if (is_renamed) past_.renamed.push_back(renewal.number);
        if (written != past_.written.size() || is_renamed) update_.changed.push_back({is.id});
    }

    void note_new_parents() {
        for (const std::uint32_t number : tree_.reparented()) {
            const Piece piece = world_.piece(number);
            const std::uint32_t entry = table_.find(piece.id());
            const PieceId parent = entry != no_index ? plan_.pieces[entry].parent : PieceId();
            update_.changed.push_back(piece.id());
            if (!piece.is_active() || !plan_.successors.empty() ||
                (parent && !world_.find(parent).is_active()))
                switching_.push_back(number);
        }
    }

    // How often a piece may become active or inactive. It may switch by itself, and then back with
    // its parent.
    [[nodiscard]] std::size_t most_switches() const noexcept {
        std::size_t count = table_.size();
        for (const auto* tops : {&switching_, &tree_.reparented()}) {
            for (const std::uint32_t top : *tops) {
                for (std::uint32_t at = top;
                     at != no_index && count < content_.size + table_.size();
                     at = world_.following(at, top))
                    ++count;
            }
        }
        return 2 * count;
    }

    void complete() noexcept {
        is_complete_ = true;
        // Also an edit that only deletes has to count, since the level's source is no longer the
        // text.
        content_.next_edited_entry += std::max<std::uint32_t>(table_.size(), 1);
        content_.has_stale_warnings = true;
        for (std::size_t i = 0; i < old_records_.size(); ++i) {
            const EditPlan::Renewal& renewal = plan_.renewals[i];
            const Record values = std::exchange(world_.records[renewal.number], old_records_[i]);
            renewal.successor == no_index ? past_.replace_values(renewal.number, values)
                                          : tree_.start_with(renewal.successor, values);
        }
        past_.announce();
        tree_.run();
        update_activity();
        // An excerpt that only deletes has no piece to keep it.
        if (content_.excerpts.at(plan_.first_entry).records == 0)
            content_.excerpts.erase(plan_.first_entry);
    }

    void update_activity() noexcept {
        std::vector<PieceId>& changed = update_.changed;
        const auto update = [&](std::uint32_t number) {
            if (is_live(world_.records[number]))
                world_.update_activity(number, switching_.empty() ? nullptr : &changed);
        };
        for (const EditPlan::Planned& piece : plan_.pieces) {
            if (piece.is_added) update(piece.number);
        }
        for (const EditPlan::Renewal& each : plan_.renewals) update(each.number);
        std::for_each(tree_.reparented().begin(), tree_.reparented().end(), update);
        std::erase_if(changed, [&](PieceId id) {
            const std::uint32_t entry = table_.find(id);
            return entry != no_index && plan_.pieces[entry].is_added;
        });
        sort_uniquely(changed);
    }

    World& world_;
    WorldContent& content_;
    const PiecesEdit& edit_;
    const Table& table_;
    EditPlan& plan_;
    ReplacedPieces& past_;
    TreeEditor tree_;
    std::vector<Record> old_records_;  // of the renewals so far
    SceneUpdate update_;
    std::vector<std::uint32_t> switching_;  // the pieces that may become active or inactive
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
    const HeapWatch heap;
    std::optional<EditPlan> plan = plan_edit(world, edit);
    if (heap.saw_failure()) return out_of_memory();
    if (!plan) return std::optional<SceneUpdate>();
    return PiecesEditor(world, edit, *plan, replaced).run();
}

}  // namespace rondo::detail::inline scenes
