// The public face of the store: it checks each request, so that the store cannot fail.
#include "rondo/mexp/save.h"

#include <algorithm>
#include <new>

#include "mexp/codec/payload.h"
#include "mexp/inspect/rules.h"
#include "mexp/store/store.h"
#include "rondo/detail/heap_guard.h"

namespace rondo::mexp {
namespace detail {
namespace {

Result<> check_playable(const World& world, std::string_view file) {
    if (Result<> shape = check_shape(world); !shape) return shape;
    Collector findings(file);
    inspect_world(world, findings);
    return findings.status();
}

SaveImage empty_save(const World& world) {
    SaveImage image{.checksums = world.checksums, .map = {world.width, world.height}};
    image.map.owners.resize(world.island_map.size());
    for (const Island& island : world.islands) {
        image.pointers.islands.emplace_back().pointers.resize(island.entities.size());
    }
    image.entities.islands = world.islands.size();
    image.entities.slots = image.pointers.ids().size() + spare_slots;
    return image;
}

Store* new_store(const Allocator& allocator) {
    void* block = allocator.allocate(sizeof(Store));
    return block == nullptr ? nullptr : new (block) Store(allocator);
}

RecordOffset record_of(const Store* store, EntityId id) {
    return store == nullptr ? RecordOffset{0} : store->records().find(id);
}

bool has_tile(const Store* store, int x, int y) {
    return store != nullptr && store->records().contains(x, y);
}

Position tile_at(int x, int y) {
    return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y)};
}

Diagnostic no_entity(EntityId id) {
    return Diagnostic{"mexp-no-entity", name_of(id) + " does not exist"};
}

Diagnostic off_map(Position at) {
    return Diagnostic{"mexp-off-map", tile_name(at) + " is off the map"};
}

Diagnostic too_high(EntityId id) {
    return Diagnostic{"mexp-off-map", "what stands on " + name_of(id) + " would rise past 255"};
}

Result<> check_island(const Store* store, std::uint8_t island) {
    if (store != nullptr && island != 0 && island <= store->records().islands()) return {};
    return Diagnostic{"mexp-bad-island", "there is no island " + std::to_string(island)};
}

Result<> check_unused(const Records& records, EntityId id) {
    if (!records.is_known(id)) {
        return Diagnostic{"mexp-bad-id", name_of(id) + " is not one of the world's"};
    }
    if (records.find(id) != 0) return Diagnostic{"mexp-bad-id", name_of(id) + " exists already"};
    return {};
}

// Undo takes along whatever is above, so nothing may be left above what moves.
Result<> check_room(const Store& store, RecordOffset record, Position to) {
    const Records& records = store.records();
    const Entity base = records.entity(record);
    if (store.top_height(record) - base.position.height + to.height > UINT8_MAX)
        return too_high(base.id);
    const bool stays = records.tile_of(to) == records.tile_of(base.position);
    RecordOffset obstacle = 0;
    records.visit_tile(to, [&](RecordOffset other) {
        const Entity there = records.entity(other);
        const bool is_carried = stays && !is_below(there, base);
        if (!is_carried && there.position.height >= to.height) obstacle = other;
    });
    if (obstacle == 0) return {};
    return Diagnostic{"mexp-occupied", name_of(records.entity(obstacle).id) + " is on " +
                                           tile_name(to) + " at or above height " +
                                           std::to_string(to.height)};
}

}  // namespace
}  // namespace detail

Save::~Save() {
    if (store_ == nullptr) return;
    const Allocator allocator = store_->allocator();
    store_->~Store();
    allocator.deallocate(store_, sizeof(detail::Store));
}

Result<Save> Save::start(const World& world, const SaveOptions& options) RONDO_TRY {
    using namespace detail;
    if (const Result<> sound = check_playable(world, options.world_file); !sound)
        return sound.error();
    const SaveImage image = empty_save(world);
    const Variable variable{std::string(save_name), encode_save(image), {.comment = "MExp save"}};
    const Result<std::string> file = write_variable(variable);
    if (file.error().code == out_of_memory().code) return file.error();
    if (!file || record_at(image.entities.islands, image.entities.slots) > largest_entity_section) {
        return byte_error("mexp-too-large",
                          "the world has too many entities or tiles for a save to hold",
                          options.world_file, 0, 0);
    }
    Save save(new_store(options.allocator));
    if (save.store_ == nullptr ||
        !save.store_->load(*file, payload_offset(variable.envelope), image, world)) {
        return out_of_memory();
    }
    save.store_->begin_play(static_cast<std::uint8_t>(first_island(world)));
    return save;
}
RONDO_OR_OUT_OF_MEMORY

Result<Save> Save::read(std::string_view bytes, const World& world,
                        const SaveOptions& options) RONDO_TRY {
    using namespace detail;
    const Result<Variable> variable = read_named_variable(bytes, options.file, save_name);
    if (!variable) return variable.error();
    const Section in = payload_of(*variable, options.file);
    const Result<SaveImage> image = decode_save(in);
    if (!image) return image.error();

    Collector findings(options.file);
    inspect_save(*image, in, findings);
    Result<> sound = check_belongs(*image, in, world);
    if (sound) sound = check_playable(world, options.world_file);
    if (sound) sound = findings.status();
    if (!sound) return sound.error();

    Save save(new_store(options.allocator));
    if (save.store_ == nullptr || !save.store_->load(bytes, in.base, *image, world)) {
        return out_of_memory();
    }
    return save;
}
RONDO_OR_OUT_OF_MEMORY

std::string_view Save::bytes() noexcept { return store_ == nullptr ? "" : store_->file(); }

std::optional<Entity> Save::find(EntityId id) const noexcept {
    const detail::RecordOffset record = detail::record_of(store_, id);
    if (record == 0) return std::nullopt;
    return store_->records().entity(record);
}

void Save::entities_at(int x, int y, std::vector<Entity>& stack) const {
    stack.clear();
    if (!detail::has_tile(store_, x, y)) return;
    const detail::Records& records = store_->records();
    records.visit_tile(detail::tile_at(x, y), [&](detail::RecordOffset record) {
        stack.push_back(records.entity(record));
    });
    if (stack.size() > 1) std::sort(stack.begin(), stack.end(), detail::is_below);
}

std::uint8_t Save::owner_at(int x, int y) const noexcept {
    return detail::has_tile(store_, x, y) ? store_->records().tile_owner(detail::tile_at(x, y))
                                          : std::uint8_t{0};
}

std::vector<Entity> Save::entities() const {
    std::vector<Entity> all;
    if (store_ == nullptr) return all;
    const detail::Records& records = store_->records();
    for (std::size_t record = records.begin(); record < records.end();
         record += detail::record_size) {
        all.push_back(records.entity(static_cast<detail::RecordOffset>(record)));
    }
    return all;
}

Result<> Save::add(const Entity& entity, std::uint8_t island) RONDO_TRY {
    using namespace detail;
    Result<> allowed = check_island(store_, island);
    if (allowed) allowed = check_unused(store_->records(), entity.id);
    if (allowed && entity.is_raft() && entity.other_log() != player_id) {
        allowed = entity.other_log() == entity.id
                      ? Diagnostic{"mexp-bad-id", "a raft's two logs need two IDs"}
                      : check_unused(store_->records(), entity.other_log());
    }
    if (!allowed) return allowed;
    if (!has_tile(store_, entity.position.x, entity.position.y)) return off_map(entity.position);
    store_->add(entity, island);
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<> Save::move(EntityId id, Position to) RONDO_TRY {
    using namespace detail;
    const RecordOffset record = record_of(store_, id);
    if (record == 0) return no_entity(id);
    if (!has_tile(store_, to.x, to.y)) return off_map(to);
    if (Result<> room = check_room(*store_, record, to); !room) return room;
    store_->move(record, to);
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<> Save::remove(EntityId id) RONDO_TRY {
    using namespace detail;
    const RecordOffset record = record_of(store_, id);
    if (record == 0) return no_entity(id);
    if (id == player_id) return Diagnostic{"mexp-wrong-type", "the player cannot be removed"};
    store_->remove(record);
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<> Save::change_type(EntityId id, EntityType type) RONDO_TRY {
    using namespace detail;
    const std::optional<Entity> entity = find(id);
    if (!entity) return no_entity(id);
    if (entity->id == player_id || type == EntityType::player) {
        return Diagnostic{"mexp-wrong-type", "the player's type is the player's alone"};
    }
    if (entity->is_raft() != Entity{.type = type}.is_raft()) {
        return Diagnostic{"mexp-wrong-type",
                          "only make_raft() and split_raft() make and unmake rafts"};
    }
    const RecordOffset record = record_of(store_, id);
    const int top = store_->top_height(record);
    const int rise = height_of(type) - height_of(entity->type);
    if (top > entity->position.height && top + rise > UINT8_MAX) return too_high(id);
    store_->change_type(record, type);
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<> Save::make_raft(EntityId base, EntityId log) RONDO_TRY {
    using namespace detail;
    for (const EntityId id : {base, log}) {
        const std::optional<Entity> entity = find(id);
        if (!entity) return no_entity(id);
        if (id == player_id || !is_lying_log(*entity)) {
            return Diagnostic{"mexp-wrong-type", name_of(id) + " is not a lying log"};
        }
    }
    if (base == log) return Diagnostic{"mexp-bad-id", "a raft's two logs need two IDs"};
    store_->make_raft(record_of(store_, base), record_of(store_, log));
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<> Save::split_raft(EntityId log) RONDO_TRY {
    using namespace detail;
    const RecordOffset record = record_of(store_, log);
    if (record == 0) return no_entity(log);
    if (!store_->records().holds_log(record)) {
        return Diagnostic{"mexp-wrong-type", name_of(log) + " is not part of a raft of two logs"};
    }
    store_->split_raft(record, log);
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<> Save::reset_island(std::uint8_t island) RONDO_TRY {
    if (Result<> exists = detail::check_island(store_, island); !exists) return exists;
    store_->reset_island(island);
    return {};
}
RONDO_OR_OUT_OF_MEMORY

void Save::end_turn() noexcept {
    if (store_ != nullptr) store_->end_turn();
}

Result<> Save::undo() RONDO_TRY {
    if (store_ == nullptr) return Diagnostic{"mexp-nothing-to-undo", "the save is empty"};
    return store_->undo();
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo::mexp
