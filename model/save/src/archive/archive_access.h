// What SaveFile and dumps need of an archive beyond its public functions.
#pragma once

#include <cstdint>
#include <string_view>

#include "archive/level_table.h"
#include "rondo/level_archive.h"

namespace rondo::detail {

// A file as ranges of memory, so that writing it copies no level.
struct ArchiveParts {
    Array<char> head;  // the header and the table
    Array<std::string_view> parts;
    std::uint64_t size = 0;
};

struct ArchiveAccess {
    static const LevelTable* table(const LevelArchive& archive) { return archive.table_; }
    // Checks the key and the sizes, and keeps `stream` as the compressed form of `bytes`. If that
    // is empty, it compresses them itself.
    static Result<> store(LevelArchive& archive, std::string_view key, std::string_view bytes,
                          int compression, std::string_view stream = {});
    static void set_live_key(LevelArchive& archive, std::string_view key) {
        archive.live_key_ = key;
    }
    static Result<ArchiveParts> parts(const LevelArchive& archive, std::uint32_t game_version);
};

}  // namespace rondo::detail
