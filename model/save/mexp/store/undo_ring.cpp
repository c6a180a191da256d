#include "mexp/store/undo_ring.h"

#include <cstring>

#include "mexp/codec/section.h"

namespace rondo::mexp::detail {
namespace {

static_assert(sizeof(Unit) == unit_size);

Unit header_unit(HeaderKind kind, std::uint8_t a = 0, std::uint8_t b = 0, std::uint8_t c = 0) {
    return {UnitKind::header, {static_cast<std::uint8_t>(kind), a, b, c}};
}

bool is_header(const Unit& unit, HeaderKind kind) {
    return unit.kind == UnitKind::header && unit.data[0] == static_cast<std::uint8_t>(kind);
}

// The unit that a header of the player's move stands for.
Unit expanded(const Unit& header) {
    return {UnitKind::move,
            {player_id.island, player_id.index, header.data[1], header.data[2], header.data[3]}};
}

}  // namespace

std::size_t UndoRing::current_offset() const { return load_le<std::uint16_t>(section_); }

void UndoRing::set_current(std::size_t slot) { set_u16(section_, slot_at(slot % ring_slots)); }

Unit UndoRing::read(std::size_t slot) const {
    const char* at = section_ + slot_at(slot % ring_slots);
    Unit unit{static_cast<UnitKind>(*at)};
    std::memcpy(unit.data.data(), at + 1, unit.data.size());
    return unit;
}

void UndoRing::write(std::size_t slot, const Unit& unit) {
    std::memcpy(section_ + slot_at(slot % ring_slots), &unit, unit_size);
}

void UndoRing::log(const Unit& unit) {
    if (section_ == nullptr) return;
    // A new turn begins after the current header. An open one overwrites its own.
    std::size_t slot = current() + (logged_ == 0 ? 1 : 0);
    if (logged_ == 1 && is_header(read(slot), HeaderKind::player_move)) {
        write(slot, expanded(read(slot)));
        ++slot;
    }
    ++logged_;
    if (logged_ == 1 && unit.kind == UnitKind::move && unit.id() == player_id) {
        write(slot, header_unit(HeaderKind::player_move, unit.data[2], unit.data[3], unit.data[4]));
    } else {
        write(slot, unit);
        ++slot;
        // Half of a turn must not be undone, so one that is too long to count ends the history.
        write(slot, logged_ > most_units_in_turn
                        ? header_unit(HeaderKind::used_up)
                        : header_unit(HeaderKind::turn, static_cast<std::uint8_t>(logged_)));
    }
    set_current(slot);
}

bool UndoRing::pop(Turn& turn) {
    end_turn();
    // One lap ahead, so that counting down stays above zero.
    std::size_t slot = current() + ring_slots;
    Unit header = read(slot);
    if (is_header(header, HeaderKind::player_move)) {
        turn.units[0] = expanded(header);
        turn.count = 1;
    } else if (is_header(header, HeaderKind::turn)) {
        turn.count = header.data[1];
        for (std::size_t i = 0; i < turn.count; ++i) {
            turn.units[i] = read(--slot);
            if (turn.units[i].kind == UnitKind::header) return false;
        }
    } else {
        return false;
    }
    header.data[0] = static_cast<std::uint8_t>(HeaderKind::used_up);
    write(current(), header);
    set_current(slot - 1);
    return true;
}

}  // namespace rondo::mexp::detail
