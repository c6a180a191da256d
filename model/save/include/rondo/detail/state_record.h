// Scene state without the scene's types, so that it can be dumped and checked by a program that
// links no scene. Its text is borrowed from whatever it was made from.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/save_format.h"

namespace rondo::detail {

// The byte before each packed value.
enum class StateTag : std::uint8_t { no, yes, integer, number, pair, triple, quad, string, ron };

// In version 2, it is added to the tag of numbers that are stored as floats.
inline constexpr std::uint8_t float_tag_offset = 6;

// How many numbers a value has.
constexpr std::size_t number_count(StateTag tag) noexcept {
    const auto beyond = static_cast<std::size_t>(tag) - static_cast<std::size_t>(StateTag::integer);
    return tag >= StateTag::number && tag <= StateTag::quad ? beyond : 0;
}
// `count` is 1 to 4.
constexpr StateTag tag_of_numbers(std::size_t count) noexcept {
    return static_cast<StateTag>(static_cast<std::size_t>(StateTag::integer) + count);
}

struct StateValue {
    StateTag tag = StateTag::no;
    // An integer, or the bits of the numbers: a NaN that passed through a double could change.
    std::array<std::uint64_t, 4> words{};
    std::string_view text{};
    // The words hold the 32 bits of floats. Version 1 stores them as doubles.
    bool is_float = false;
};

struct StateRecord {
    struct Mold {
        std::uint64_t id_high = 0;
        std::uint64_t id_low = 0;
        std::string_view path{};
    };
    struct Spawn {
        std::uint64_t id = 0;
        std::uint64_t parent = 0;
        Mold mold{};
    };
    struct Set {
        std::uint64_t piece = 0;
        std::string_view property{};
        StateValue value{};
    };
    struct Patch {
        std::uint64_t piece = 0;
        std::string_view path{};
        std::uint8_t action = 0;  // an index into `actions`
        StateValue value{};
    };
    struct Placement {
        enum How : std::uint8_t { moved, by_type, cloned };

        How how = moved;
        std::uint64_t piece = 0;
        std::uint64_t parent = 0;
        std::uint64_t spawns_before = 0;
        std::string_view type{};
        std::uint64_t original = 0;
        Mold mold{};
        std::uint64_t copy = 0;
    };
    struct Rename {
        std::uint64_t piece = 0;
        std::string_view name{};
    };

    static constexpr std::string_view actions[] = {"Set", "Remove", "Add"};

    std::uint64_t id_generator = 0;
    std::vector<Spawn> spawned{};
    std::vector<Set> changed{};
    std::vector<std::uint64_t> destroyed{};
    std::vector<Patch> patched{};
    std::vector<Placement> placed{};
    std::vector<Rename> renamed{};

    // The lowest that can hold it.
    [[nodiscard]] std::uint32_t version() const noexcept {
        return patched.empty() && placed.empty() && renamed.empty() ? 1 : 2;
    }
};

// `changed` may be in any order. Of two values for one property of one piece, the later counts.
RONDO_API Result<Buffer> encode_state(StateRecord state, std::uint32_t game_version,
                                      const Allocator& allocator);
// It accepts only what encode_state() writes, so encoding the result gives the same bytes.
RONDO_API Result<StateRecord> decode_state(std::string_view bytes, const SaveOptions& options);

}  // namespace rondo::detail
