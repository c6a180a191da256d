#include "archive/chunk.h"

#include <zlib.h>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>
#include <string>
#include <utility>

#include "header.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/to_buffer.h"

namespace rondo::detail {
namespace {

// zlib does not say how large a block is when it frees it, so each begins with its size.
constexpr std::size_t zlib_block_prefix = alignof(std::max_align_t);

voidpf allocate_for_zlib(voidpf allocator, uInt count, uInt item_size) {
    const std::size_t size = zlib_block_prefix + std::size_t{count} * item_size;
    auto* block = static_cast<char*>(static_cast<const Allocator*>(allocator)->allocate(size));
    if (block == nullptr) return nullptr;
    std::memcpy(block, &size, sizeof size);
    return block + zlib_block_prefix;
}

void free_for_zlib(voidpf allocator, voidpf address) {
    char* block = static_cast<char*>(address) - zlib_block_prefix;
    std::size_t size = 0;
    std::memcpy(&size, block, sizeof size);
    static_cast<const Allocator*>(allocator)->deallocate(block, size);
}

// A stream from `input` into all the room that `output` has.
z_stream zlib_stream(std::string_view input, Array<char>& output) {
    z_stream stream{};
    stream.zalloc = allocate_for_zlib;
    stream.zfree = free_for_zlib;
    stream.opaque = const_cast<Allocator*>(&output.allocator());
    stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(input.data()));
    stream.avail_in = static_cast<uInt>(input.size());
    stream.next_out = reinterpret_cast<Bytef*>(output.data());
    stream.avail_out = static_cast<uInt>(output.capacity());
    return stream;
}

// Empty if the stream gave exactly what was declared.
std::string_view inflation_fault(int outcome, const z_stream& stream, std::uint32_t size) {
    const bool is_cut_off = outcome == Z_BUF_ERROR;
    if (stream.total_out > size || (is_cut_off && stream.avail_in != 0)) {
        return "inflates past its declared size";
    }
    if (outcome != Z_STREAM_END) return "is not a whole zlib stream";
    if (stream.total_out != size) return "inflates to less than its declared size";
    return stream.avail_in == 0 ? "" : "has bytes after its zlib stream";
}

std::size_t block_size(const ChunkFields& chunk) {
    return sizeof(Chunk) + chunk.key.size() + chunk.stored.size();
}

}  // namespace

Chunk* new_chunk(const ChunkFields& fields, const Allocator& allocator) noexcept {
    void* block = allocator.allocate(block_size(fields));
    if (block == nullptr) return nullptr;
    auto* chunk = new (block) Chunk{fields};
    char* key = static_cast<char*>(block) + sizeof(Chunk);
    char* stored = std::copy(fields.key.begin(), fields.key.end(), key);
    std::copy(fields.stored.begin(), fields.stored.end(), stored);
    chunk->key = {key, fields.key.size()};
    chunk->stored = {stored, fields.stored.size()};
    return chunk;
}

void release(Chunk* chunk, const Allocator& allocator) noexcept {
    if (--chunk->owners == 0) allocator.deallocate(chunk, block_size(*chunk));
}

Result<Buffer> deflate_level(std::string_view bytes, int compression, const Allocator& allocator) {
    constexpr std::size_t shortest_stream = 8;
    if (compression == 0 || bytes.size() <= shortest_stream) return Buffer();
    Array<char> output(allocator);
    if (!output.reserve(bytes.size() - 1)) return out_of_memory();
    z_stream stream = zlib_stream(bytes, output);
    if (deflateInit(&stream, compression) != Z_OK) return out_of_memory();
    const bool is_smaller = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    deflateEnd(&stream);
    if (!is_smaller) return Buffer();
    output.set_size(stream.total_out);
    return to_buffer(std::move(output));
}

Result<Buffer> inflate_level(const ChunkFields& chunk, const SaveOptions& options) {
    const auto subject = [&] { return "the level " + in_backticks(chunk.key); };
    if (chunk.size > options.max_memory) {
        return over_memory_limit(subject(), chunk.size, options, chunk.file_offset);
    }
    if (chunk.compression == 0) return Buffer::copy(chunk.stored, options.allocator);

    Array<char> output(options.allocator);
    // zlib refuses a null output, even for an empty level.
    if (!output.reserve(std::max(chunk.size, std::uint32_t{1}))) return out_of_memory();
    z_stream stream = zlib_stream(chunk.stored, output);
    if (inflateInit(&stream) != Z_OK) return out_of_memory();
    const int outcome = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (outcome == Z_MEM_ERROR) return out_of_memory();
    if (const std::string_view fault = inflation_fault(outcome, stream, chunk.size);
        !fault.empty()) {
        return damage(subject() + " " + std::string(fault), options, chunk.file_offset,
                      chunk.stored.size());
    }
    output.set_size(chunk.size);
    return to_buffer(std::move(output));
}

}  // namespace rondo::detail
