// A save's entities and their three indexes, edited in the save's own bytes.
#pragma once

#include <cstdint>
#include <span>

#include "mexp/codec/save_layout.h"
#include "mexp/codec/section.h"

namespace rondo::mexp::detail {

// A record's offset in its section, or 0 for none. Erasing any record can change it.
using RecordOffset = std::uint16_t;

// It trusts its bytes, which have passed inspect_save(), and keeps them so. It logs nothing.
class Records {
public:
    Records() = default;
    // `notes` takes what the format does not say. It has a zeroed byte for each tile and each slot.
    Records(char* payload, char* notes);

    [[nodiscard]] std::size_t islands() const { return load_le<std::uint16_t>(entities_); }
    [[nodiscard]] bool contains(int x, int y) const {
        return x >= 0 && y >= 0 && x < width_ && y < height_;
    }
    [[nodiscard]] std::size_t tile_of(Position at) const {
        return (static_cast<std::size_t>(width_) * at.y) + at.x;
    }
    [[nodiscard]] std::uint8_t tile_owner(Position at) const {
        return static_cast<std::uint8_t>(tiles_[tile_of(at)]);
    }

    [[nodiscard]] RecordOffset begin() const {
        return static_cast<RecordOffset>(record_at(islands(), 0));
    }
    [[nodiscard]] RecordOffset end() const { return link(first_free_at(islands())); }
    [[nodiscard]] RecordOffset head(std::size_t island) const { return link(head_at(island)); }
    [[nodiscard]] RecordOffset next(RecordOffset record) const {
        return link(record + next_link_at);
    }
    [[nodiscard]] Entity entity(RecordOffset record) const {
        return load_entity(entities_ + record);
    }
    // The island whose list it is in.
    [[nodiscard]] std::uint8_t owner(RecordOffset record) const {
        return static_cast<std::uint8_t>(owner_note(record));
    }

    // Whether the world has an entity with this ID.
    [[nodiscard]] bool is_known(EntityId id) const { return pointer_of(id) != nullptr; }
    // The record with this ID.
    [[nodiscard]] RecordOffset own_record(EntityId id) const;
    // That record, or the raft that holds this log.
    [[nodiscard]] RecordOffset find(EntityId id) const;
    [[nodiscard]] bool holds_log(RecordOffset raft) const;

    // Calls `visit` with each record on the tile, in no particular order.
    template <class Visit>
    void visit_tile(Position at, Visit visit) const {
        const auto consider = [&](RecordOffset record) {
            if (entities_[record + 1] == static_cast<char>(at.x) &&
                entities_[record + 2] == static_cast<char>(at.y)) {
                visit(record);
            }
        };
        if (tile_owner(at) == 0) return;
        if (is_shared_[tile_of(at)] != 0) {
            for (std::size_t i = begin(); i < end(); i += record_size)
                consider(static_cast<RecordOffset>(i));
        } else {
            for (RecordOffset record = head(tile_owner(at)); record != 0; record = next(record))
                consider(record);
        }
    }

    // The ID is known and has no record, the tile is on the map, and `island` exists.
    RecordOffset insert(const Entity& entity, std::uint8_t island);
    void erase(RecordOffset record);
    // Changes the type, the ID or the extras. A log that it held is let go.
    void rewrite(RecordOffset record, const Entity& entity);
    // Points the raft's other log at it, if that log is known and nowhere else.
    void take_log(RecordOffset raft);
    // Moves the records of one tile, in this order, by the same rise. `island` then owns them.
    void relocate(std::span<const RecordOffset> moving, Position to, int rise, std::uint8_t island);

private:
    [[nodiscard]] RecordOffset link(std::size_t at) const {
        return load_le<RecordOffset>(entities_ + at);
    }
    void set_link(std::size_t at, RecordOffset record) { set_u16(entities_ + at, record); }
    [[nodiscard]] char& owner_note(RecordOffset record) const {
        return owners_[static_cast<std::size_t>(record - begin()) / record_size];
    }
    [[nodiscard]] char* pointer_of(EntityId id) const;
    void set_pointer(EntityId id, int pointer);
    void clear_pointers(RecordOffset record);

    void link_at_head(RecordOffset record, std::uint8_t island);
    void bridge(RecordOffset record, RecordOffset from_before, RecordOffset from_after);
    void unlink(RecordOffset record);
    void claim_tile(Position at, std::uint8_t island);
    void settle_tile(Position at);

    char* tiles_ = nullptr;
    char* entities_ = nullptr;
    char* pointers_ = nullptr;
    // For each tile, whether it may hold several islands' entities, so that one list is not enough.
    char* is_shared_ = nullptr;
    char* owners_ = nullptr;  // for each record
    int width_ = 0;
    int height_ = 0;
};

}  // namespace rondo::mexp::detail
