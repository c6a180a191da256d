// The state of every level that the player has visited, each compressed once and kept in memory.
//
//     rondo::Result<> stored = archive.store("cave", state);     // on leaving: compresses
//     rondo::Result<rondo::Buffer> back = archive.read("cave");  // on returning: inflates
//
// An autosave takes a snapshot, and leaves the rest to a worker thread. See rondo/save_file.h.
//
//     rondo::LevelArchive save = archive.snapshot();
//     rondo::Result<> saved = save.store_live("tower", state);
//     if (saved) saved = file.write(save);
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

// A level's size in bytes: as read() gives it, and as the archive holds it.
struct LevelInfo {
    std::uint32_t size = 0;
    std::uint32_t stored_size = 0;
};

namespace detail {
struct ArchiveAccess;
struct LevelTable;
}  // namespace detail

// Named levels, each of any bytes. An archive is for one thread at a time, or for any number of
// threads that only call const functions. A call that fails has changed nothing.
class RONDO_API LevelArchive {
public:
    // An empty archive with the default options.
    LevelArchive() noexcept = default;
    // An empty archive with this allocator and memory limit.
    explicit LevelArchive(const SaveOptions& options);
    LevelArchive(LevelArchive&& other) noexcept;
    LevelArchive& operator=(LevelArchive&& other) noexcept;
    ~LevelArchive();

    // Compresses `bytes`, and adds or replaces the level `key`. A key has 1 to 65,535 bytes, and a
    // level less than 4 GiB.
    Result<> store(std::string_view key, std::string_view bytes,
                   int compression = default_compression);
    // store(), and the level becomes live_key(): the one in which a loaded game goes on.
    Result<> store_live(std::string_view key, std::string_view bytes,
                        int compression = default_compression);
    // The bytes that were stored under `key`, inflated. Fails with `no-such-level` if there are
    // none.
    Result<Buffer> read(std::string_view key) const;
    // Removes the level `key`. Fails with `no-such-level` if there is none.
    Result<> remove(std::string_view key);

    // Whether the archive has the level `key`.
    [[nodiscard]] bool contains(std::string_view key) const noexcept {
        return info(key).has_value();
    }
    // The sizes of the level `key`, or nothing if there is none.
    [[nodiscard]] std::optional<LevelInfo> info(std::string_view key) const noexcept;
    // The number of levels.
    [[nodiscard]] std::size_t size() const noexcept;
    // Every level's key, sorted by its bytes. Valid until the archive changes.
    [[nodiscard]] std::vector<std::string_view> keys() const;
    // The key last given to store_live(), or empty if no level is live. Valid until the archive
    // changes.
    [[nodiscard]] std::string_view live_key() const noexcept { return live_key_; }

    // The archive as it is now, in constant time. The two share their levels, and no change to one
    // shows in the other, so each may go to its own thread. Both threads then call the allocator.
    [[nodiscard]] LevelArchive snapshot() const;

    // The archive as a save file. It copies the stored levels as they are: none is compressed or
    // checksummed again.
    Result<Buffer> to_bytes(std::uint32_t game_version = 0) const;
    // Reads what to_bytes() wrote. It checks every level's CRC, and inflates none.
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
