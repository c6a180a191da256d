// The state of every level that the player has visited, each compressed once and kept in memory.
//
//     archive.store("cave", state);                  // on leaving: compresses
//     rondo::Result<rondo::Buffer> back = archive.read("cave");  // on returning: inflates
//
//     rondo::LevelArchive save = archive.snapshot();  // an autosave; the rest suits a worker
//     thread save.store_live("tower", state); file.write(save);                               //
//     see rondo/save_file.h
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/save_format.h"

namespace rondo {

inline constexpr std::size_t max_archive_levels = 1'000'000;
// As zlib counts: 1 is the fastest, 9 the smallest, and 0 leaves the bytes as they are.
inline constexpr int default_compression = 3;

struct LevelInfo {
    std::uint32_t size = 0;
    std::uint32_t stored_size = 0;
};

namespace detail {
struct ArchiveAccess;
struct LevelTable;
}  // namespace detail

// Each archive is for one thread at a time, or for any number that only call const functions.
// What fails has changed nothing.
class RONDO_API LevelArchive {
public:
    LevelArchive() noexcept = default;
    explicit LevelArchive(const SaveOptions& options);
    LevelArchive(LevelArchive&& other) noexcept;
    LevelArchive& operator=(LevelArchive&& other) noexcept;
    ~LevelArchive();

    // Adds or replaces a level. A key has 1 to 65,535 bytes, and a level less than 4 GiB.
    Result<> store(std::string_view key, std::string_view bytes,
                   int compression = default_compression);
    // The same, and it becomes live_key(): the level in which a loaded game goes on.
    Result<> store_live(std::string_view key, std::string_view bytes,
                        int compression = default_compression);
    // Both fail with `no-such-level` for a key that it lacks.
    Result<Buffer> read(std::string_view key) const;
    Result<> remove(std::string_view key);

    [[nodiscard]] bool contains(std::string_view key) const noexcept {
        return info(key).has_value();
    }
    [[nodiscard]] std::optional<LevelInfo> info(std::string_view key) const noexcept;
    [[nodiscard]] std::size_t size() const noexcept;
    // Sorted by their bytes. These two are valid until the archive changes.
    [[nodiscard]] std::vector<std::string_view> keys() const;
    // Empty if no level is live.
    [[nodiscard]] std::string_view live_key() const noexcept { return live_key_; }

    // The archive as it is now, in constant time. The two share their levels, and no change to one
    // shows in the other, so each may go to its own thread. Both threads then call the allocator.
    [[nodiscard]] LevelArchive snapshot() const;

    // Copies the stored levels as they are: none is compressed or checksummed again.
    Result<Buffer> to_bytes(std::uint32_t game_version = 0) const;
    // Checks every level's CRC, and inflates none.
    static Result<LevelArchive> from_bytes(std::string_view bytes, const SaveOptions& options = {});

private:
    friend struct detail::ArchiveAccess;

    detail::LevelTable* table_ = nullptr;
    std::string live_key_;
    std::string file_;
    Allocator allocator_;
    std::uint64_t max_memory_ = default_save_memory;
};

}  // namespace rondo
