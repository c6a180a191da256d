#include "rondo/level_archive.h"

#include <algorithm>
#include <utility>

#include "archive/archive_access.h"
#include "header.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/quoting.h"

namespace rondo {
namespace {

Diagnostic no_such_level(std::string_view key, const std::string& file) {
    return {"no-such-level", "the archive has no level " + detail::in_backticks(key), {file}};
}

}  // namespace

LevelArchive::LevelArchive(const SaveOptions& options)
    : file_(options.file), allocator_(options.allocator), max_memory_(options.max_memory) {}

LevelArchive::LevelArchive(LevelArchive&& other) noexcept { *this = std::move(other); }

LevelArchive& LevelArchive::operator=(LevelArchive&& other) noexcept {
    detail::release(std::exchange(table_, std::exchange(other.table_, nullptr)));
    live_key_ = std::exchange(other.live_key_, {});
    file_ = std::exchange(other.file_, {});
    allocator_ = other.allocator_;
    max_memory_ = other.max_memory_;
    return *this;
}

LevelArchive::~LevelArchive() { detail::release(table_); }

Result<> detail::ArchiveAccess::store(LevelArchive& archive, std::string_view key,
                                      std::string_view bytes, int compression,
                                      std::string_view stream) {
    if (key.empty() || key.size() > UINT16_MAX) {
        return Diagnostic{"bad-level", "a level's key has 1 to 65535 bytes"};
    }
    if (compression < 0 || compression > best_compression) {
        return Diagnostic{"bad-level", "compression goes from 0 to 9"};
    }
    // What could not be read back is refused now, while the game still has it.
    const std::uint64_t limit = std::min<std::uint64_t>(archive.max_memory_, UINT32_MAX);
    if (bytes.size() > limit) {
        return over_memory_limit("the level " + in_backticks(key), bytes.size(),
                                 {.max_memory = limit});
    }
    if (archive.size() == max_archive_levels && !archive.contains(key)) {
        return Diagnostic{"too-large", "an archive holds at most a million levels"};
    }

    const Result<Buffer> deflated = stream.empty()
                                        ? deflate_level(bytes, compression, archive.allocator_)
                                        : Buffer::borrow(stream);
    if (!deflated) return deflated.error();
    const bool is_deflated = deflated->size() != 0;
    const std::string_view stored = is_deflated ? deflated->view() : bytes;
    const ChunkFields chunk{key, stored, static_cast<std::uint32_t>(bytes.size()), crc_of(stored),
                            static_cast<std::uint8_t>(is_deflated ? compression : 0)};
    if (!put_chunk(archive.table_, chunk, archive.allocator_)) return out_of_memory();
    return {};
}

Result<> LevelArchive::store(std::string_view key, std::string_view bytes,
                             int compression) RONDO_TRY {
    return detail::ArchiveAccess::store(*this, key, bytes, compression);
}
RONDO_OR_OUT_OF_MEMORY

Result<> LevelArchive::store_live(std::string_view key, std::string_view bytes,
                                  int compression) RONDO_TRY {
    std::string live_key(key);  // `key` may point into the chunk that is about to be replaced
    Result<> stored = store(key, bytes, compression);
    if (stored) live_key_ = std::move(live_key);
    return stored;
}
RONDO_OR_OUT_OF_MEMORY

Result<Buffer> LevelArchive::read(std::string_view key) const RONDO_TRY {
    const detail::Chunk* chunk = detail::find_chunk(table_, key);
    if (chunk == nullptr) return no_such_level(key, file_);
    return detail::inflate_level(*chunk, {file_, allocator_, max_memory_});
}
RONDO_OR_OUT_OF_MEMORY

Result<> LevelArchive::remove(std::string_view key) RONDO_TRY {
    if (!contains(key)) return no_such_level(key, file_);
    const bool is_live = key == live_key_;
    if (!detail::erase_chunk(table_, key)) return out_of_memory();
    if (is_live) live_key_.clear();
    return {};
}
RONDO_OR_OUT_OF_MEMORY

std::optional<LevelInfo> LevelArchive::info(std::string_view key) const noexcept {
    const detail::Chunk* chunk = detail::find_chunk(table_, key);
    if (chunk == nullptr) return std::nullopt;
    return LevelInfo{chunk->size, static_cast<std::uint32_t>(chunk->stored.size())};
}

std::size_t LevelArchive::size() const noexcept { return table_ != nullptr ? table_->count : 0; }

std::vector<std::string_view> LevelArchive::keys() const {
    std::vector<std::string_view> all;
    all.reserve(size());
    detail::for_each_chunk(table_, [&](const detail::Chunk& chunk) { all.push_back(chunk.key); });
    return all;
}

LevelArchive LevelArchive::snapshot() const {
    LevelArchive copy({file_, allocator_, max_memory_});
    copy.live_key_ = live_key_;
    copy.table_ = table_;
    if (table_ != nullptr) ++table_->owners;
    return copy;
}

}  // namespace rondo
