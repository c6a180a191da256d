#include "runtime/way_back.h"

#include <algorithm>

#include "project/project_state.h"
#include "runtime/run_time_layer.h"

namespace rondo::detail::inline scenes {
namespace {

void swap_values(World& world, std::uint32_t number, Record& other) noexcept {
    Queries& queries = world.content->queries;
    Record& record = world.records[number];
    if (queries.is_built()) queries.remove(world, number);
    std::swap(record.prototype, other.prototype);
    std::swap(record.delta, other.delta);
    const std::uint32_t entry = record.entry;
    record.entry = other.entry;
    other.entry = entry & vacant_entry;
    world.content->patched.by_piece.erase(record.id);
    if (queries.is_built()) queries.add(world, number);
}

// Frees the run-time values of a record that is not in the world.
void release_values(World& world, std::uint32_t number, Record values) noexcept {
    std::swap(values, world.records[number]);
    RunTimeLayer(world, number).release();
    std::swap(values, world.records[number]);
}

}  // namespace

ReplacedPieces::~ReplacedPieces() {
    // After a rebuild, all that goes with the old content.
    if (world_.content.get() != content_) return;
    for (const auto& [step, number, before] : steps_) {
        if (step == Step::values) release_values(world_, number, before);
        if (step == Step::deleted) vacate(number, before.id);
    }
    if (!molds.empty()) content_->container_indexes.clear();
    // Releasing looks at the old entries, so they go last.
    for (const auto& [step, number, before] : steps_) {
        if (step != Step::linked && step != Step::moved && step != Step::removed)
            world_.leave_entry(before.entry);
    }
}

void ReplacedPieces::vacate(std::uint32_t number, std::uint64_t id) noexcept {
    if (!world_.is_dormant(id, number)) world_.records.give_back(number);
}

void ReplacedPieces::replace_values(std::uint32_t number, Record values) noexcept {
    note(Step::values, number);
    world_.keep_entry(values.entry);
    swap_values(world_, number, values);
}

void ReplacedPieces::remove_subtree(std::uint32_t top) noexcept {
    // Destroying would free the run-time values.
    for (std::uint32_t at = top; at != no_index; at = world_.following(at, top)) {
        const Record& record = world_.records[at];
        if (!world_.has_own_delta(record)) continue;
        const auto [table, entry] = world_.made_from(record);
        replace_values(
            at, {table->entries[entry].prototype, table->entries[entry].delta, 0, record.entry});
    }
    const auto first = static_cast<std::ptrdiff_t>(steps_.size());
    for (std::uint32_t at = top; at != no_index; at = world_.following(at, top)) {
        note(Step::removed, at);
        if (at != top) steps_.back().before.next = no_index;
        ties_.insert(content_->ties.extract(world_.records[at].id));
        names_.insert(content_->names.extract(world_.records[at].id));
    }
    // So they come back in tree order.
    std::reverse(steps_.begin() + first, steps_.end());
    world_.remove_subtree(top);
}

void ReplacedPieces::swap_molds() noexcept {
    for (auto& [index, mold] : molds) std::swap(mold, content_->spawned_molds[index]);
}

void ReplacedPieces::announce() const noexcept {
    for (const auto& [number, key] : written)
        world_.recent.note_write(world_, number, info_of(key));
    if (!written.empty()) world_.recent.forget_bits();
    for (const std::uint32_t number : renamed) world_.recent.note_rearranged(number);
}

void ReplacedPieces::bring_back() noexcept {
    swap_molds();
    content_->ties.merge(ties_);
    content_->names.merge(names_);
    std::for_each(steps_.rbegin(), steps_.rend(), [&](const Taken& taken) { take_back(taken); });
    for (const Taken& taken : steps_) {
        if (is_live(world_.records[taken.number])) world_.update_activity(taken.number);
    }
    announce();
    steps_.clear();

    content_->has_stale_warnings = true;
}

void ReplacedPieces::take_back(const Taken& taken) noexcept {
    const auto& [step, number, before] = taken;
    Record& record = world_.records[number];
    switch (step) {
        case Step::values: {
            Record values = before;
            swap_values(world_, number, values);
            release_values(world_, number, values);
            world_.leave_entry(values.entry);
            break;
        }
        case Step::linked:
        case Step::moved:
            world_.loops.step_around_moved(world_, number);
            world_.unlink(number);
            if (step == Step::linked) break;
            if (record.parent != before.parent) world_.recent.note_rearranged(number);
            record.parent = before.parent;
            world_.link(number, before.next);
            break;
        case Step::added: {
            const std::uint64_t id = record.id;
            if (is_live(record)) world_.retire(number);
            world_.leave_entry(record.entry);
            if (before.entry == vacant_entry) content_->index.erase(id, world_.id_of());
            const std::uint32_t generation = record.generation;
            record = before;
            record.generation = generation;
            if (before.entry == vacant_entry) vacate(number, id);
            break;
        }
        case Step::removed:
            record = before;
            record.first_child = no_index;
            world_.link(number, before.next);
            world_.recent.note_added(number);
            if (content_->queries.is_built()) content_->queries.add(world_, number);
            break;
        case Step::absent:
            world_.leave_entry(record.entry);
            record = before;
            break;
        case Step::deleted:
            record = before;
            content_->index.insert(record.id, number, world_.id_of());
            break;
    }
}

std::unique_ptr<World> copy_records(const World& world) {
    auto copy = std::make_unique<World>(world.project, nullptr);
    for (const auto& [id, number] : world.dormant) copy->dormant.emplace(id, number);
    if (!copy->records.reserve(world.records.size())) return nullptr;
    copy->records.assign(world.records);
    return copy;
}

void World::go_back_to(World& old) noexcept {
    loops.step_around_reloaded(*this, old);
    const auto was = [&](std::uint32_t number) {
        return number < old.records.size() && is_live(old.records[number]) ? old.piece(number)
                                                                           : Piece();
    };
    // A piece that is in both worlds has one number.
    for (std::uint32_t number = 0; number < records.size(); ++number) {
        const Record& record = records[number];
        const bool stays = is_live(record) && was(number).id().value == record.id;
        if (stays && recent.is_on()) note_differences(piece(number), was(number));
        if (!stays && is_live(record)) recent.note_removed(number, {record.id});
        if (!stays && was(number)) recent.note_added(number);
    }
    recent.forget_bits();
    // The handles of pieces that go must not work for the next piece in their records. That of a
    // dormant record is always the same piece.
    for (const auto& [id, number] : old.dormant)
        records[number].generation = old.records[number].generation;
    for (std::uint32_t number = 0; number < records.size(); ++number) {
        const std::uint32_t unused = records[number].generation =
            (records[number].generation + 1) & ~1U;
        if (number < old.records.size() && !was(number)) old.records[number].generation = unused;
    }
    records.assign(old.records);
    dormant = std::move(old.dormant);
    content.swap(old.content);
}

}  // namespace rondo::detail::inline scenes
