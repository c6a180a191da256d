// What the slot bank, the level archive and scene state have in common.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/allocator.h"
#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo {

inline constexpr std::uint64_t default_save_memory = std::uint64_t{1} << 30;

struct SaveOptions {
    // Names the bytes in diagnostics.
    std::string_view file{};
    Allocator allocator{};
    // In bytes, for a save and for each thing that is unpacked from it, such as a level.
    // More is refused with `too-large`, before it is allocated.
    std::uint64_t max_memory = default_save_memory;
};

enum class SaveFormat : std::uint8_t { slot_bank, level_archive, scene_state };

struct SaveHeader {
    SaveFormat format = SaveFormat::slot_bank;
    // The game's own number, which Rondo stores and compares but does not interpret.
    std::uint32_t game_version = 0;
};

// A save's format and game version, from its first 40 bytes. Fails with `damaged-save`, or with
// `newer-save` for a format that only a later release of Rondo knows.
RONDO_API Result<SaveHeader> read_save_header(std::string_view bytes, std::string_view file = {});

}  // namespace rondo
