// One level as it is stored: compressed and checksummed once, then shared and never changed.
#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "rondo/buffer.h"
#include "rondo/save_format.h"

namespace rondo::detail {

inline constexpr int best_compression = 9;

struct ChunkFields {
    std::string_view key{};
    std::string_view stored{};
    std::uint32_t size = 0;
    std::uint32_t crc = 0;          // of `stored`
    std::uint8_t compression = 0;   // 0 if `stored` is the level itself, or else zlib's level
    std::uint64_t file_offset = 0;  // of `stored`, if it was loaded
};

// The key and the stored bytes follow it in the same block.
struct Chunk : ChunkFields {
    std::atomic<std::uint32_t> owners{1};
};

// Copies the key and the stored bytes. Null if there is no memory.
Chunk* new_chunk(const ChunkFields& fields, const Allocator& allocator) noexcept;
void release(Chunk* chunk, const Allocator& allocator) noexcept;

// The zlib stream of `bytes`. Empty for a compression of 0, and where that would save nothing.
Result<Buffer> deflate_level(std::string_view bytes, int compression, const Allocator& allocator);
// It never writes past the declared size, which it checks against the memory limit first.
Result<Buffer> inflate_level(const ChunkFields& chunk, const SaveOptions& options);

}  // namespace rondo::detail
