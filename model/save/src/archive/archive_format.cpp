// An archive as a file: the header, a table in the order of the keys, and the stored levels.
#include <algorithm>
#include <string>
#include <utility>

#include "archive/archive_access.h"
#include "header.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/to_buffer.h"

namespace rondo {
namespace {

constexpr std::size_t table_fields_size = 8;  // the count and the live level
constexpr std::size_t table_row_size = 16;    // without its key
constexpr std::uint32_t no_live_level = UINT32_MAX;
constexpr std::uint8_t codec_none = 0;
constexpr std::uint8_t codec_zlib = 1;
// Deflate spends at least two bits on a run of 258 bytes.
constexpr std::uint64_t best_deflate_ratio = 1032;

char* write_table_row(char* out, const detail::ChunkFields& chunk) {
    using detail::store_le;
    out = store_le<std::uint32_t>(out, static_cast<std::uint32_t>(chunk.stored.size()));
    out = store_le<std::uint32_t>(out, chunk.size);
    out = store_le<std::uint32_t>(out, chunk.crc);
    out = store_le<std::uint8_t>(out, chunk.compression == 0 ? codec_none : codec_zlib);
    out = store_le<std::uint8_t>(out, chunk.compression);
    out = store_le<std::uint16_t>(out, static_cast<std::uint16_t>(chunk.key.size()));
    return std::copy(chunk.key.begin(), chunk.key.end(), out);
}

// Takes a row from `table`, and the stored bytes that it describes from `tail`.
Result<detail::ChunkFields> read_table_row(detail::ByteCursor& table, detail::ByteCursor& tail,
                                           std::string_view key_before,
                                           const SaveOptions& options) {
    const std::size_t row = table.offset();
    detail::ChunkFields chunk{.file_offset = tail.offset()};
    chunk.stored = tail.take(table.read<std::uint32_t>());
    chunk.size = table.read<std::uint32_t>();
    chunk.crc = table.read<std::uint32_t>();
    const auto codec = table.read<std::uint8_t>();
    chunk.compression = table.read<std::uint8_t>();
    chunk.key = table.take(table.read<std::uint16_t>());

    const auto fault = [&](std::string_view what, std::uint64_t offset) {
        return detail::damage(
            "the level " + detail::in_backticks(chunk.key) + " " + std::string(what), options,
            offset);
    };
    if (table.overran()) return detail::damage("the table ends inside a row", options, row);
    if (chunk.key <= key_before) return fault("is out of order, or is there twice", row);
    if (tail.overran()) return fault("passes the end of the file", row);
    if (codec != (chunk.compression == 0 ? codec_none : codec_zlib) ||
        chunk.compression > detail::best_compression) {
        return fault("has an unknown codec", row);
    }
    if (codec == codec_none ? chunk.size != chunk.stored.size()
                            : chunk.size > chunk.stored.size() * best_deflate_ratio) {
        return fault("declares a size that its bytes cannot have", row);
    }
    if (detail::crc_of(chunk.stored) != chunk.crc) {
        return fault("does not match its CRC", chunk.file_offset);
    }
    return chunk;
}

}  // namespace

Result<detail::ArchiveParts> detail::ArchiveAccess::parts(const LevelArchive& archive,
                                                          std::uint32_t game_version) {
    std::uint64_t table_size = table_fields_size;
    std::uint64_t tail_size = 0;
    std::uint32_t count = 0;
    std::uint32_t live = no_live_level;
    for_each_chunk(archive.table_, [&](const Chunk& chunk) {
        table_size += table_row_size + chunk.key.size();
        tail_size += chunk.stored.size();
        if (chunk.key == archive.live_key_) live = count;
        ++count;
    });

    Result<Array<char>> head = allocate_save(table_size, archive.allocator_);
    Array<std::string_view> parts(archive.allocator_);
    if (!head || !parts.resize(std::size_t{count} + 1)) return out_of_memory();
    std::string_view* part = parts.data();
    *part++ = {head->data(), head->size()};
    char* out = store_le<std::uint32_t>(store_le<std::uint32_t>(body_of(*head), count), live);
    for_each_chunk(archive.table_, [&](const Chunk& chunk) {
        out = write_table_row(out, chunk);
        *part++ = chunk.stored;
    });
    seal(*head, {SaveFormat::level_archive, game_version}, tail_size);
    const std::uint64_t size = head->size() + tail_size;
    return ArchiveParts{std::move(*head), std::move(parts), size};
}

Result<Buffer> LevelArchive::to_bytes(std::uint32_t game_version) const RONDO_TRY {
    const Result<detail::ArchiveParts> file = detail::ArchiveAccess::parts(*this, game_version);
    if (!file) return file.error();
    auto bytes = detail::allocate_save(file->size - detail::save_header_size, allocator_);
    if (!bytes) return bytes.error();
    char* out = bytes->data();
    for (const std::string_view part : file->parts) out = std::copy(part.begin(), part.end(), out);
    return detail::to_buffer(std::move(*bytes));
}
RONDO_OR_OUT_OF_MEMORY

Result<LevelArchive> LevelArchive::from_bytes(std::string_view bytes,
                                              const SaveOptions& options) RONDO_TRY {
    using detail::damage;
    Result<detail::ByteCursor> table = detail::open_body(bytes, SaveFormat::level_archive, options);
    if (!table) return table.error();
    const std::size_t start = table->offset();
    detail::ByteCursor tail(bytes, start + table->left());
    const auto count = table->read<std::uint32_t>();
    const auto live = table->read<std::uint32_t>();
    if (table->overran() || count > std::min(max_archive_levels, table->left() / table_row_size)) {
        return damage("a count of " + std::to_string(count) + " levels does not fit the table",
                      options, start, 4);
    }
    if (live >= count && live != no_live_level) {
        return damage("the live level is not in the table", options, start + 4, 4);
    }

    LevelArchive archive(options);
    std::string_view key;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Result<detail::ChunkFields> chunk = read_table_row(*table, tail, key, options);
        if (!chunk) return chunk.error();
        if (!detail::put_chunk(archive.table_, *chunk, options.allocator)) return out_of_memory();
        key = chunk->key;
        if (i == live) archive.live_key_ = key;
    }
    if (table->left() != 0) return damage("bytes follow the last row", options, table->offset());
    if (tail.left() != 0) return damage("bytes follow the last level", options, tail.offset());
    return archive;
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
