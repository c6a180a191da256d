// What a Save is made of, and the changes that the game makes to it.
#pragma once

#include <span>

#include "mexp/codec/payload.h"
#include "mexp/store/records.h"
#include "mexp/store/undo_ring.h"
#include "rondo/detail/array.h"
#include "rondo/mexp/world.h"

namespace rondo::mexp::detail {

// Entities at one height come only of a reset. Among them the player, with the lowest ID, is on
// top.
inline bool is_below(const Entity& a, const Entity& b) {
    if (a.position.height != b.position.height) return a.position.height < b.position.height;
    return a.id > b.id;
}

inline bool is_lying_log(const Entity& entity) {
    return entity.type == EntityType::horizontal_log || entity.type == EntityType::vertical_log;
}

// How far above an entity of this type the next one stands, as the game's table has it.
inline int height_of(EntityType type) {
    const Entity entity{.type = type};
    return is_lying_log(entity) || entity.is_raft() ? 1 : 2;
}

// A raft's type is two more than that of a log that lies the same way.
inline Entity as_raft(Entity log, EntityId other) {
    log.type = static_cast<EntityType>(static_cast<int>(log.type) + 2);
    log.extras = {other.island, other.index};
    return log;
}
inline Entity as_log(Entity raft) {
    raft.type = static_cast<EntityType>(static_cast<int>(raft.type) - 2);
    raft.extras = {};
    return raft;
}

// The changes take arguments that Save has checked, and cannot fail.
class Store {
public:
    explicit Store(const Allocator& allocator);

    // `file` holds `image` from `payload_at` on, and belongs to `world`. False if out of memory.
    [[nodiscard]] bool load(std::string_view file, std::size_t payload_at, const SaveImage& image,
                            const World& world);
    [[nodiscard]] std::string_view file();
    [[nodiscard]] Allocator allocator() const { return state_.allocator(); }
    [[nodiscard]] const Records& records() const { return records_; }

    // Fills an empty save, without logging.
    void begin_play(std::uint8_t first_island);

    void add(const Entity& entity, std::uint8_t island);
    // The height of the top entity on the record's tile.
    [[nodiscard]] int top_height(RecordOffset record) const;
    void move(RecordOffset record, Position to);
    void remove(RecordOffset record);
    void change_type(RecordOffset record, EntityType type);
    void make_raft(RecordOffset base, RecordOffset log);
    void split_raft(RecordOffset raft, EntityId log);
    void reset_island(std::uint8_t island);

    void end_turn() { ring_.end_turn(); }
    Result<> undo();

private:
    template <class T>
    using Array = rondo::detail::Array<T>;

    struct IslandStart {
        Position respawn;
        std::size_t first_entity;  // in starting_entities_
        std::size_t count;
    };

    // The record and those above it, from the top down. Valid until the next change.
    [[nodiscard]] std::span<const RecordOffset> carried_with(RecordOffset record);
    void carry(RecordOffset record, Position to);
    void set_type(RecordOffset record, EntityType type);
    [[nodiscard]] RecordOffset lowest_from(Position at, int least_height) const;
    void drop_onto(Position hole);
    void clear_own_tiles(std::uint8_t island);
    void recall(EntityId id);
    void reverse_type_change(RecordOffset record, EntityType type);

    // Each returns false if the unit does not fit the state.
    [[nodiscard]] bool reverse(const Turn& turn);
    [[nodiscard]] bool reverse(const Unit& unit);
    [[nodiscard]] bool reverse_deletion(const Unit& deletion, const Unit& details);
    [[nodiscard]] bool reverse_split(RecordOffset record, const Unit& unit);

    Array<char> state_;  // the file, then the notes of `records_`: all that a change touches
    Array<char> state_before_undo_;
    Array<RecordOffset> carried_;
    Array<std::uint8_t> island_map_;
    Array<IslandStart> islands_;
    Array<Entity> starting_entities_;
    std::size_t file_size_ = 0;
    std::size_t ring_at_ = 0;
    Records records_;
    UndoRing ring_;
};

}  // namespace rondo::mexp::detail
