#include "scan/cache.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "files/project_files.h"
#include "rondo/files.h"
#include "rondo/path.h"

namespace rondo::detail {
namespace {

// The file is its records, then their hash, all in this machine's byte order. The hash is seeded
// with the format's version, so a damaged, foreign or older cache is simply an empty one.
constexpr std::string_view cache_name = "assets.cache";
constexpr std::uint64_t cache_version = 1;
static_assert(sizeof(CacheRecord) == 48);

// FAT's, the coarsest in use.
constexpr std::int64_t longest_tick = 2'000'000'000;

template <class T>
std::string_view bytes_of(const T* items, std::size_t count = 1) {
    return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

std::string_view verified_records(std::string_view bytes) {
    if (bytes.size() % sizeof(CacheRecord) != sizeof(Hash128)) return {};
    const std::string_view records = bytes.substr(0, bytes.size() - sizeof(Hash128));
    const Hash128 sum = hash_bytes(records, cache_version);
    return bytes.ends_with(bytes_of(&sum)) ? records : std::string_view();
}

}  // namespace

Hash128 file_stamp(const FileInfo& info) {
    const std::array<std::uint64_t, 5> parts{info.size, static_cast<std::uint64_t>(info.modified),
                                             static_cast<std::uint64_t>(info.changed),
                                             info.identity.device, info.identity.index};
    return hash_bytes(bytes_of(parts.data(), parts.size()));
}

Hash128 cache_key(std::string_view path, Hash128 stamp) {
    const std::array<Hash128, 2> parts{hash_bytes(path), stamp};
    return hash_bytes(bytes_of(parts.data(), parts.size()));
}

ScanCache::ScanCache(FileSystem& files, std::string_view root)
    : files_(files),
      folder_(path::join(root, ".rondo")),
      is_inside_(real_path_inside(files, root, folder_).has_value()) {
    const Result<Buffer> bytes = read_file(files, path::join(folder_, cache_name));
    const std::string_view records = verified_records(bytes->view());
    records_.reserve(records.size() / sizeof(CacheRecord));
    for (std::size_t at = 0; at < records.size(); at += sizeof(CacheRecord)) {
        CacheRecord record;
        std::memcpy(&record, records.data() + at, sizeof(record));
        records_.emplace(record.key, record.facts);
    }
}

const Meta* ScanCache::find(Hash128 key) const {
    const auto found = records_.find(key);
    return found != records_.end() ? &found->second : nullptr;
}

void ScanCache::start_clock() {
    if (!is_inside_ || !make_folders(files_, folder_)) return;
    if (!files_.stat(path::join(folder_, ".gitignore")) && !put(".gitignore", "*\n")) return;
    if (!put("clock", "")) return;
    if (const Result<FileInfo> info = files_.stat(path::join(folder_, "clock"))) clock_ = *info;
}

bool ScanCache::is_settled(const FileInfo& info) const {
    if (!clock_ || info.modified == 0) return false;
    // Another device may count in longer ticks than the one whose clock was read.
    const std::int64_t margin = info.identity.device == clock_->identity.device ? 0 : longest_tick;
    return std::max(info.modified, info.changed) < clock_->modified - margin;
}

void ScanCache::save(std::span<const CacheRecord> records) {
    std::string bytes;
    bytes.reserve(records.size_bytes() + sizeof(Hash128));
    bytes += bytes_of(records.data(), records.size());
    const Hash128 sum = hash_bytes(bytes, cache_version);
    put(cache_name, bytes += bytes_of(&sum));
}

bool ScanCache::put(std::string_view name, std::string_view bytes) {
    if (!is_inside_) return false;
    const std::string file = path::join(folder_, name);
    // Were it a link, replacing it would overwrite whatever it leads to.
    const Result<> removed = files_.remove(file);
    if (!removed && !is_error(removed.error(), FileError::not_found)) return false;
    return replace_file(files_, file, bytes, {.sync = false}).ok();
}

}  // namespace rondo::detail
