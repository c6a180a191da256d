// For the targets of our own save formats. A fuzzer cannot guess a CRC, so they are repaired.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rondo/parser.h"
#include "rondo/save_dump.h"
#include "support/require.h"

namespace rondo::fuzz {

inline constexpr DumpOptions save_limits{.max_memory = 1 << 18};

// Bit by bit, so that it is no copy of what it checks.
inline std::uint32_t plain_crc(std::string_view bytes) {
    std::uint32_t crc = UINT32_MAX;
    for (const char byte : bytes) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
    }
    return ~crc;
}

inline std::size_t save_field(const std::string& bytes, std::size_t offset, std::size_t size) {
    std::size_t value = 0;
    while (size != 0) value = value << 8 | static_cast<std::uint8_t>(bytes[offset + --size]);
    return value;
}

inline void set_save_field(std::string& bytes, std::size_t offset, std::size_t size,
                           std::uint64_t value) {
    for (std::size_t i = 0; i < size; ++i) bytes[offset + i] = static_cast<char>(value >> (8 * i));
}

// Gives `bytes` a sound header of version 1. The body is all the rest, or `body_size` bytes.
inline std::string with_sound_header(std::string bytes, std::string_view tag,
                                     std::size_t body_size = SIZE_MAX) {
    if (bytes.size() < 40) bytes.resize(40);
    bytes.replace(0, 8, "\x89RONDO" + std::string(tag));
    const std::string_view body = std::string_view(bytes).substr(40, body_size);
    set_save_field(bytes, 8, 4, 1);
    set_save_field(bytes, 16, 8, bytes.size());
    set_save_field(bytes, 24, 8, body.size());
    set_save_field(bytes, 32, 4, plain_crc(body));
    set_save_field(bytes, 36, 4, plain_crc({bytes.data(), 36}));
    return bytes;
}

// A save is dumped and packed to the same bytes, or refused with a place in it. Returns which.
inline bool require_round_trip_or_refusal(std::string_view bytes,
                                          const DumpOptions& options = save_limits) {
    const Result<Buffer> text = dump_save(bytes, options);
    if (!text) {
        FUZZ_REQUIRE(!text.error().code.empty() && text.error().place.offset <= bytes.size());
        FUZZ_REQUIRE(text.error().code == "too-large" || !inspect_save(bytes, options).empty());
        return false;
    }
    const Result<Document> dump = parse(text->view());
    FUZZ_REQUIRE_WITH(dump, to_string(dump.error()));
    const Result<Buffer> packed = pack_save(dump->root(), options);
    FUZZ_REQUIRE_WITH(packed, to_string(packed.error()));
    FUZZ_REQUIRE_WITH(packed->view() == bytes, text->view());
    return true;
}

}  // namespace rondo::fuzz
