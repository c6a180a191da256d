// `.rondo/assets.cache`: what was read from each file, for as long as the file looks the same.
// It is disposable, so a cache that cannot be read or written is never an error.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "files/meta.h"
#include "hash_tables.h"

namespace rondo::detail {

// For an asset, `facts` holds only the hash of its content.
struct CacheRecord {
    Hash128 key;
    Meta facts;
};

// Differs if the size, either time or the file's identity does.
Hash128 file_stamp(const FileInfo& info);
Hash128 cache_key(std::string_view path, Hash128 stamp);

class ScanCache {
public:
    ScanCache(FileSystem& files, std::string_view root);

    [[nodiscard]] const Meta* find(Hash128 key) const;
    [[nodiscard]] std::size_t size() const { return records_.size(); }

    // Reads the file system's own clock, by writing a file. Call it before reading any content.
    void start_clock();
    // Whether any write since start_clock() must have given the file another key. That does not
    // hold for a file that was last written in the very tick in which the clock was read.
    [[nodiscard]] bool is_settled(const FileInfo& info) const;

    void save(std::span<const CacheRecord> records);

private:
    bool put(std::string_view name, std::string_view bytes);

    FileSystem& files_;
    std::string folder_;
    bool is_inside_;  // `.rondo` may be a link
    HashMap<Hash128, Meta, HashOf128Bits> records_;
    std::optional<FileInfo> clock_;
};

}  // namespace rondo::detail
