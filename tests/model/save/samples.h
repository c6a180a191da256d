// Saves for tests, and ways to forge them.
#pragma once

#include <zlib.h>

#include <string>
#include <string_view>

#include "rondo/save_dump.h"
#include "rondo/save_file.h"
#include "support/files.h"
#include "support/results.h"

namespace rondo::test {

// These files are never regenerated: every later release must open them.
inline std::string save_fixture(const std::string& name) {
    return read_file(source_path("tests/model/save/fixtures/" + name));
}

inline SlotLayout layout_of(std::string_view text) {
    Result<SlotLayout> layout = SlotLayout::from_ron(parsed(text).root());
    EXPECT_OK(layout);
    return *std::move(layout);
}

// Every slot holds `generation`, so that a mixture of two would show.
inline SlotBank bank_of(int generation, std::uint32_t size = 64) {
    SlotBank bank = *SlotBank::create(size);
    for (std::int32_t& value : bank.values()) value = generation;
    return bank;
}

inline std::string bank_bytes(int generation, std::uint32_t game_version = 0) {
    return std::string(bank_of(generation).to_bytes(game_version)->view());
}

// Of the bank that loads from `path`. 0 if there is no save, and -1 for any other failure.
inline int saved_generation(FileSystem& files, const std::string& path) {
    const auto loaded = SaveFile(path, {.files = &files}).load_slot_bank();
    if (!loaded) return loaded.error().code == "no-save" ? 0 : -1;
    for (const std::int32_t value : loaded->save.values()) {
        if (value != loaded->save.get(0)) return -1;
    }
    return loaded->save.get(0);
}

inline void put_u32(std::string& bytes, std::size_t offset, std::uint64_t value) {
    for (std::size_t i = 0; i < 4; ++i) bytes.at(offset + i) = static_cast<char>(value >> (8 * i));
}

// `bytes` with four of them changed, and the header's two CRCs made right again.
inline std::string forged(std::string bytes, std::size_t offset, std::uint32_t value) {
    const auto crc = [&](std::size_t from, std::size_t size) {
        return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()) + from, size);
    };
    const std::size_t body_size = static_cast<std::uint8_t>(bytes[24]) +
                                  std::size_t{256} * static_cast<std::uint8_t>(bytes[25]);
    put_u32(bytes, offset, value);
    put_u32(bytes, 32, crc(40, body_size));
    put_u32(bytes, 36, crc(0, 36));
    return bytes;
}

}  // namespace rondo::test
