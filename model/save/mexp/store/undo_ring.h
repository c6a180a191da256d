// The ring of undo units, edited in the save's own bytes.
#pragma once

#include <array>
#include <cstdint>

#include "mexp/codec/save_layout.h"
#include "rondo/mexp/entity.h"

namespace rondo::mexp::detail {

struct Unit {
    UnitKind kind = UnitKind::header;
    std::array<std::uint8_t, unit_size - 1> data{};

    [[nodiscard]] EntityId id(std::size_t at = 0) const { return {data[at], data[at + 1]}; }
};

// A header's count has one byte.
inline constexpr std::size_t most_units_in_turn = 255;

struct Turn {
    std::array<Unit, most_units_in_turn> units{};  // newest first
    std::size_t count = 0;
};

// The open turn's header is rewritten after each unit, so the bytes are a whole save at any time.
class UndoRing {
public:
    // No ring: log() does nothing.
    UndoRing() = default;
    explicit UndoRing(char* section) : section_(section) {}

    void log(const Unit& unit);
    void end_turn() { logged_ = 0; }
    // Takes the last turn off the ring. False if there is none, or it was partly overwritten.
    [[nodiscard]] bool pop(Turn& turn);
    // From the start of the section.
    [[nodiscard]] std::size_t current_offset() const;

private:
    [[nodiscard]] std::size_t current() const { return current_offset() / unit_size; }
    void set_current(std::size_t slot);
    // Slots wrap around.
    [[nodiscard]] Unit read(std::size_t slot) const;
    void write(std::size_t slot, const Unit& unit);

    char* section_ = nullptr;
    std::size_t logged_ = 0;  // in the open turn
};

}  // namespace rondo::mexp::detail
