// An autosave from a level archive, against compressing every level again.
#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

#include <array>

#include "harness/random.h"
#include "harness/rows.h"
#include "harness/system.h"
#include "rondo/save_file.h"
#include "rondo/scene_state.h"

namespace rondo::bench {
namespace {

// About 750 KB of scene state: every piece has moved, and some are hurt, alert or switched off.
std::string played_level(std::uint64_t seed) {
    constexpr std::array moods{"idle", "patrolling", "chasing", "asleep"};
    Random random(seed);
    SceneChanges changes;
    for (int i = 0; i < 18'400; ++i) {
        const PieceId piece{random.bits()};
        const auto coordinate = [&] { return random.between(0, 65'535) / 16.0; };
        changes.changed.push_back({piece, "position", std::array{coordinate(), coordinate()}});
        if (random.percent(20)) changes.changed.push_back({piece, "active", false});
        if (random.percent(70))
            changes.changed.push_back({piece, "health", random.between(1, 100)});
        if (random.percent(70)) changes.changed.push_back({piece, "mood", random.one_of(moods)});
    }
    std::string bytes(must(encode_scene_state(changes)).view());
    require(bytes.size() > 735'000 && bytes.size() < 765'000, "a level is not of 750 KB");
    return bytes;
}

// Deflate looks back 32 KB, so a few levels in turn compress as all different ones would.
const std::string& visited_level(std::size_t number) {
    static const std::array levels{played_level(1), played_level(2), played_level(3)};
    return levels[number % levels.size()];
}

LevelArchive visited_levels(std::size_t count) {
    // Rows share the largest archive so far, since compressing 50 levels takes most of a second.
    static LevelArchive most;
    const auto key = [](std::size_t number) { return "level " + std::to_string(number); };
    while (most.size() < count) must(most.store(key(most.size()), visited_level(most.size())));
    LevelArchive archive = most.snapshot();
    while (archive.size() > count) must(archive.remove(key(archive.size() - 1)));
    return archive;
}

LevelArchive with_live_level(const LevelArchive& archive) {
    LevelArchive save = archive.snapshot();
    must(save.store_live("live", visited_level(0)));
    return save;
}

void compress_with_zlib(const std::string& bytes, int level, std::vector<Bytef>& room) {
    room.resize(compressBound(bytes.size()));
    uLongf size = room.size();
    const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
    require(compress2(room.data(), &size, data, bytes.size(), level) == Z_OK, "zlib failed");
}

void write_and_sync(const std::string& path, std::string_view bytes) {
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
    require(::write(file, bytes.data(), bytes.size()) == static_cast<ssize_t>(bytes.size()) &&
                ::fsync(file) == 0 && ::close(file) == 0,
            "the plain write failed");
}

// The 49 levels that were left are compressed already. The live one is compressed for each save.
Side build_save() {
    return timed("archive", [] {
        return [archive = visited_levels(49)] { keep(must(with_live_level(archive).to_bytes())); };
    });
}

Side compress_together() {
    return timed("zlib 3, all together", [] {
        std::string all;
        for (std::size_t i = 0; i < 50; ++i) all += visited_level(i);
        return [all, room = std::vector<Bytef>()]() mutable {
            compress_with_zlib(all, default_compression, room);
        };
    });
}

enum class Steps : std::uint8_t { write, compress_and_write };

Side autosave(Steps steps) {
    return timed("archive", [steps] {
        TempFolder folder;
        SaveFile file(folder / "one.sav");
        LevelArchive archive = with_live_level(visited_levels(50));
        // From the third save on, each drops a backup, as in a long game.
        for (int i = 0; i < 2; ++i) must(file.write(archive));
        return [folder = std::move(folder), file, archive = std::move(archive), steps]() mutable {
            const LevelArchive save =
                steps == Steps::compress_and_write ? with_live_level(archive) : archive.snapshot();
            must(file.write(save));
        };
    });
}

Side plain_steps(const char* name, Steps steps) {
    return timed(name, [steps] {
        TempFolder folder;
        const std::string bytes(must(with_live_level(visited_levels(50)).to_bytes()).view());
        write_and_sync(folder / "plain", bytes);
        return [folder = std::move(folder), bytes, room = std::vector<Bytef>(), steps]() mutable {
            if (steps == Steps::compress_and_write) {
                compress_with_zlib(visited_level(0), default_compression, room);
            }
            write_and_sync(folder / "plain", bytes);
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(save, add_archive_rows) {
    rows.add("build a save of 50 levels, compressing the live one", build_save(),
             compress_together());
    rows.add("write 50 levels with sync", autosave(Steps::write),
             plain_steps("plain synced write", Steps::write));
    rows.add("whole autosave of 50 levels", autosave(Steps::compress_and_write),
             plain_steps("zlib 3 + plain write", Steps::compress_and_write), at_most(1.2));
}

}  // namespace rondo::bench
