// Moving, renaming and cloning pieces at run time.
#include "level_file/refs.h"
#include "level_file/value_text.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "runtime/run_time_layer.h"
#include "runtime/values.h"

namespace rondo::detail::inline scenes {
namespace {

class Cloner {
public:
    explicit Cloner(World& world) noexcept : world_(world), ids_(world.content->ids) {}
    Cloner(const Cloner&) = delete;
    Cloner& operator=(const Cloner&) = delete;
    ~Cloner() {
        if (is_done_) return;
        if (!clones_.empty()) world_.destroy(clones_.front());
        world_.content->ids = ids_;
    }

    Result<Piece> run(std::uint32_t top) {
        for (std::uint32_t at = top; at != no_index; at = world_.following(at, top)) {
            originals_.push_back(at);
        }
        clones_.reserve(originals_.size());
        for (const std::uint32_t original : originals_) {
            if (const Result<> made = add_clone(original); !made) return made.error();
        }
        for (std::size_t i = 0; i < clones_.size(); ++i) {
            Result<> done = copy_changes(originals_[i], clones_[i]);
            for (const Key key : world_.piece(clones_[i]).keys()) {
                if (done) done = redirect_refs(clones_[i], info_of(key));
            }
            if (!done) return done.error();
        }
        is_done_ = true;
        return world_.piece(clones_.front());
    }

private:
    [[nodiscard]] PieceId clone_of(PieceId original) const {
        const auto found = new_ids_.find(original.value);
        return found != new_ids_.end() ? found->second : PieceId();
    }

    // Inside a cloned copy, a piece gets the ID that it would have in any other copy.
    [[nodiscard]] PieceId id_for(const Record& original) const {
        const auto [table, entry] = world_.made_from(original);
        const std::uint32_t copy = table->scope_of(entry, {.scope = 1});
        if (copy == no_index || copy == entry) return {};
        const PieceId owner = clone_of(world_.id_of_entry(original, copy));
        const PieceId id = owner ? combine(owner, table->entries[entry].step) : PieceId();
        return world_.number_of(id) == no_index ? id : PieceId();
    }

    Result<> add_clone(std::uint32_t number) {
        const Record& original = world_.records[number];
        const Piece above = world_.piece(original.parent);
        const Piece parent = clones_.empty() ? above : world_.find(clone_of(above.id()));
        const Result<Piece> clone = world_.add_clone(original, parent, id_for(original));
        if (!clone) return clone.error();
        clones_.push_back(PieceAccess::number(*clone));
        new_ids_.emplace(original.id, clone->id());
        return {};
    }

    Result<> copy_changes(std::uint32_t original, std::uint32_t clone) {
        SceneChanges changes;
        list_values(world_, world_.records[original], false, changes);
        Result<> done = RunTimeLayer(world_, clone).replay_values(changes);
        const auto name = world_.content->names.find(world_.records[original].id);
        if (done && name != world_.content->names.end()) done = world_.rename(clone, name->second);
        return done;
    }

    // It sets the innermost field that holds such a Ref. It recurses at most max_path_steps deep.
    Result<> redirect_refs(std::uint32_t clone, const KeyInfo& key) {
        const HeapWatch heap;
        const Property property = world_.piece(clone)[key.key()];
        const Cell cell = PieceAccess::cell(property);
        bool points_inside = false;
        for_each_ref(value_of(cell), [&](const Value& address) {
            points_inside = points_inside || clone_of(target_id(held_by(property, cell), address));
        });
        if (!points_inside) return heap.checked<void>({});
        std::vector<Key> fields;
        bool has_all = true;
        for (const Field field : through_some(value_of(cell)).fields()) {
            const Result<Key> path = world_.project->keys.inside(key, step_by_name(field.name));
            has_all = has_all && path;
            fields.push_back(*path);
        }
        if (fields.empty() || !has_all) {
            const Result<PropertyValue> value = resolved_value(property, [&](PieceId target) {
                return clone_of(target) ? clone_of(target) : target;
            });
            return value ? RunTimeLayer(world_, clone).replace(key, *value) : value.error();
        }
        for (const Key field : fields) {
            if (Result<> done = redirect_refs(clone, info_of(field)); !done) return done;
        }
        return {};
    }

    World& world_;
    IdGenerator ids_;  // as they were before
    std::vector<std::uint32_t> originals_;
    std::vector<std::uint32_t> clones_;
    HashMap<std::uint64_t, PieceId> new_ids_;  // by the original's
    bool is_done_ = false;
};

}  // namespace

// It climbs and walks the subtree in step, so it costs the lesser of the two.
bool World::lies_within(std::uint32_t number, std::uint32_t top) const noexcept {
    for (std::uint32_t inside = top; number != no_index && inside != no_index;) {
        if (number == top) return true;
        number = records[number].parent;
        inside = following(inside, top);
    }
    return false;
}

Result<> World::reparent(std::uint32_t number, std::uint32_t parent) {
    if (records[number].parent == parent) return {};
    if (lies_within(parent, number)) {
        return Diagnostic{
            "parent-cycle",
            "a piece cannot be moved under itself, or under a piece that lies below it"};
    }
    Tie& own = tie(number);
    content->kept.drop_move({records[number].id});
    own.is_moved = true;
    relink(number, parent);
    update_activity(number);
    return {};
}

Tie& World::tie(std::uint32_t number) {
    const Record& record = records[number];
    ++content->structure_version;
    return content->ties.try_emplace(record.id, Tie{copy_of(record)}).first->second;
}

void World::relink(std::uint32_t number, std::uint32_t parent) noexcept {
    loops.step_around_moved(*this, number);
    unlink(number);
    records[number].parent = parent;

    link(number);
    recent.note_rearranged(number);
}

Result<> World::rename(std::uint32_t number, std::string_view name) {
    // Else the scene could no longer be written as RON.
    if (const Result<std::string> written = ron_string(name); !written) return written.error();
    if (!content->meter.charge(128 + name.size())) return out_of_memory();
    ++content->structure_version;
    content->names.insert_or_assign(records[number].id, std::string(name));
    content->kept.drop_name({records[number].id});
    recent.note_rearranged(number);
    return {};
}

Result<Piece> World::clone(std::uint32_t number) { return Cloner(*this).run(number); }

void World::update_activity(std::uint32_t top, std::vector<PieceId>* switched) noexcept {
    for (std::uint32_t at = top; at != no_index;) {
        const bool has_switched = update_own_activity(at);
        if (has_switched && switched != nullptr && switched->size() < switched->capacity())
            switched->push_back({records[at].id});
        at = has_switched ? following(at, top) : following_subtree(at, top);
    }
}

void World::settle_activity() noexcept {
    for (std::uint32_t at = content->first_root; at != no_index; at = following(at, no_index)) {
        update_own_activity(at);
    }
}

// Whether it has changed.
bool World::update_own_activity(std::uint32_t number) noexcept {
    Record& record = records[number];
    const bool is_inactive = !piece(number)[project->active].get_or(true) ||
                             (record.parent != no_index && records[record.parent].inactive != 0);
    if (is_inactive == (record.inactive != 0)) return false;
    record.inactive = is_inactive;
    recent.note_rearranged(number);
    return true;
}

}  // namespace rondo::detail::inline scenes
