// Listing what has happened to a scene since it was loaded.
#include <algorithm>
#include <tuple>

#include "project/keys.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {
namespace {

template <class T, class Target>
void sort_by(std::vector<T>& items, const Target& target) {
    std::stable_sort(items.begin(), items.end(),
                     [&](const T& a, const T& b) { return target(a) < target(b); });
}

// Of two with one target the first stays.
template <class T, class Target>
void sort_uniquely_by(std::vector<T>& items, const Target& target) {
    sort_by(items, target);
    items.erase(std::unique(items.begin(), items.end(),
                            [&](const T& a, const T& b) { return target(a) == target(b); }),
                items.end());
}

void list_part(PieceId piece, const PartChange& change, SceneChanges& changes) {
    const KeyInfo& key = *change.key;
    const auto add = [&](const KeyInfo& at, PatchAction action, PropertyValue value) {
        changes.patched.push_back({piece, query_of(at), action, std::move(value)});
    };
    if (change.is_removed) {
        const Value written = key.step().key.root();
        add(*key.parent(), PatchAction::remove,
            written ? PropertyValue::from_value(written) : PropertyValue(key.step().name));
    } else if (change.value.form != Cell::Form::missing) {
        key.is_path() ? add(key, PatchAction::set, unpack_value(change.value))
                      : changes.changed.push_back({piece, key, unpack_value(change.value)});
    }
    for (const auto& [identity, item] : change.removed)
        add(key, PatchAction::remove, unpack_value(item));
    for (const Cell& item : change.added) add(key, PatchAction::add, unpack_value(item));
}

class ChangeLister {
public:
    ChangeLister(const World& world, bool only_saved)
        : world_(world), content_(*world.content), only_saved_(only_saved) {}

    SceneChanges run() {
        changes_.ids = content_.ids;
        destroyed_copies_ = content_.destroyed_copies;
        for (std::uint32_t at = content_.first_root; at != no_index;
             at = world_.following(at, no_index)) {
            list_arrival(world_.records[at]);
            list_values(world_, world_.records[at], only_saved_, changes_);
        }
        sort_uniquely_by(destroyed_copies_, [](const DestroyedCopy& copy) { return copy.id; });
        for (const auto& [id, mold] : destroyed_copies_)
            list_copy(content_.spawned_molds[mold], id, {});
        for (std::uint32_t number = 0; number < world_.records.size(); ++number) {
            const Record& record = world_.records[number];
            if (is_live(record) || world_.is_spawned(record)) continue;
            const auto [table, entry] = world_.made_from(record);
            if (!table->entries[entry].is_absent) changes_.destroyed.push_back({record.id});
        }
        for (const auto& [id, name] : content_.names) changes_.renamed.push_back({{id}, name});
        std::erase_if(changes_.destroyed, [&](PieceId id) { return content_.kept.is_hidden(id); });
        add_kept();
        return std::move(changes_);
    }

private:
    using Placement = SceneChanges::Placement;

    void add_kept() {
        const auto own_patches = static_cast<std::ptrdiff_t>(changes_.patched.size());
        content_.kept.add_to(changes_);
        // A value that is in force comes first, and stays. Patches apply in turn, the kept first.
        std::rotate(changes_.patched.begin(), changes_.patched.begin() + own_patches,
                    changes_.patched.end());
        sort_by(changes_.patched, [](const SceneChanges::Patch& patch) {
            return std::tie(patch.piece, patch.path, patch.action);
        });
        sort_uniquely_by(changes_.changed, [](const SceneChanges::Set& set) {
            return std::tie(set.piece, set.property);
        });
        sort_uniquely_by(changes_.renamed,
                         [](const SceneChanges::Rename& each) { return each.piece; });
        sort_uniquely_by(changes_.destroyed, [](PieceId id) { return id; });
    }

    // A piece that was moved is made as a root, since its parent may come from inside it.
    void list_arrival(const Record& record) {
        const Tie* tie = world_.tie_of(record);
        const bool is_moved = tie != nullptr && tie->is_moved;
        const PieceId id{record.id};
        const PieceId parent = world_.piece(record.parent).id();
        if (world_.is_spawned(record)) list_making(record, is_moved ? PieceId() : parent, tie);
        if (is_moved) place({Placement::How::moved, id, parent});
    }

    void list_making(const Record& record, PieceId parent, const Tie* tie) {
        const auto [table, entry] = world_.made_from(record);
        const PieceId id{record.id};
        if (world_.is_clone(record)) {
            return place({.how = Placement::How::cloned,
                          .piece = id,
                          .parent = parent,
                          .original = table->entries[entry].id,
                          .mold = world_.is_of_file(table)
                                      ? AssetReference()
                                      : world_.mold_of_spawned(record).reference(),
                          .copy = tie->copy});
        }
        const SpawnedMold& made = world_.mold_of_spawned(record);
        if (made.kind == SpawnedMold::Kind::type) {
            place({.how = Placement::How::by_type,
                   .piece = id,
                   .parent = parent,
                   .type = std::string(record.prototype->type)});
        } else if (entry == made.table->root) {
            list_copy(made, id, parent);
        } else if (tie != nullptr && !world_.find(tie->copy)) {
            // The piece was moved out of its copy, which has been destroyed since.
            destroyed_copies_.push_back({tie->copy, world_.index_of(made)});
        }
    }

    void list_copy(const SpawnedMold& spawned, PieceId id, PieceId parent) {
        const Table& mold = *spawned.table;
        changes_.spawned.push_back({id, parent, spawned.reference()});
        if (mold.size() == 1 && world_.find(id)) return;
        derive_ids(mold, id, ids_);
        for (std::uint32_t i = 0; i < mold.size(); ++i) {
            if (!mold.entries[i].is_absent && !world_.find(ids_[i]))
                changes_.destroyed.push_back(ids_[i]);
        }
    }

    void place(Placement placement) {
        placement.spawns_before = changes_.spawned.size();
        changes_.placed.push_back(std::move(placement));
    }

    const World& world_;
    const WorldContent& content_;
    bool only_saved_;
    SceneChanges changes_;
    std::vector<DestroyedCopy> destroyed_copies_;
    std::vector<PieceId> ids_;
};

}  // namespace

void list_values(const World& world, const Record& record, bool only_saved, SceneChanges& changes) {
    if (!world.has_own_delta(record)) return;
    const PieceId piece{record.id};
    const auto is_listed = [&](const KeyInfo& property) {
        const DeclaredProperty* declared =
            declaration_of(*record.prototype, slot_of(*record.prototype, property.key()));
        return !only_saved || declared == nullptr || declared->rules().is_saved;
    };
    for_each_override(*record.prototype, record.delta, [&](const Slot& slot) {
        if (slot.cell.scope != Cell::run_time || !is_listed(info_of(slot.name))) return;
        if (slot.cell.form != Cell::Form::parts) {
            return changes.changed.push_back({piece, *slot.name, unpack_value(slot.cell)});
        }
        for (const auto& [order, change] : slot.cell.second.parts->changes)
            list_part(piece, change, changes);
    });
    for (const Leaf& leaf : world.content->deltas.layouts.leaves_of(record.delta.layout())) {
        if (is_listed(*leaf.path->property()))
            list_part(piece, {leaf.path, leaf.load(record.delta)}, changes);
    }
}

SceneChanges World::changes(bool only_saved) const { return ChangeLister(*this, only_saved).run(); }

}  // namespace rondo::detail::inline scenes
