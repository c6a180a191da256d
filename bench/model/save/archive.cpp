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

Side build_save() {
    return timed("archive", [] {
        return [archive = visited_levels(50)] { keep(must(archive.snapshot().to_bytes())); };
    });
}

Side compress_together() {
    return timed("zlib 6, all together", [] {
        std::string all;
        for (std::size_t i = 0; i < 50; ++i) all += visited_level(i);
        return [all, room = std::vector<Bytef>()]() mutable { compress_with_zlib(all, 6, room); };
    });
}

Side compress_live_level(std::size_t visited) {
    return timed(std::to_string(visited) + " levels", [visited] {
        return [archive = visited_levels(visited)] { keep(with_live_level(archive)); };
    });
}

struct Steps {
    bool compress = false;
    bool write = false;
};

Side autosave(Steps steps) {
    return timed("archive", [steps] {
        TempFolder folder;
        SaveFile file(folder / "one.sav");
        LevelArchive archive = with_live_level(visited_levels(50));
        // From the third save on, each drops a backup, as in a long game.
        for (int i = 0; i < 2 && steps.write; ++i) must(file.write(archive));
        return [folder = std::move(folder), file, archive = std::move(archive), steps]() mutable {
            const LevelArchive save =
                steps.compress ? with_live_level(archive) : archive.snapshot();
            if (steps.write) must(file.write(save));
        };
    });
}

Side plain_steps(const char* name, Steps steps) {
    return timed(name, [steps] {
        TempFolder folder;
        const std::string bytes(must(with_live_level(visited_levels(50)).to_bytes()).view());
        if (steps.write) write_and_sync(folder / "plain", bytes);
        return [folder = std::move(folder), bytes, room = std::vector<Bytef>(), steps]() mutable {
            if (steps.compress) compress_with_zlib(visited_level(0), default_compression, room);
            if (steps.write) write_and_sync(folder / "plain", bytes);
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(save, add_archive_rows) {
    constexpr Steps compress{.compress = true};
    constexpr Steps write{.write = true};
    constexpr Steps both{true, true};
    rows.add("build a save of 50 levels", build_save(), compress_together(), times_as_fast(200));
    rows.add("compress the live level", autosave(compress), plain_steps("zlib 3", compress));
    rows.add("write 50 levels with sync", autosave(write),
             plain_steps("plain synced write", write));
    rows.add("whole autosave of 50 levels", autosave(both),
             plain_steps("zlib 3 + plain write", both), at_most(1.2));
    rows.add("compression at 50 levels", compress_live_level(50), compress_live_level(5),
             at_most(1.1));
    rows.add("compression at 500 levels", compress_live_level(500), compress_live_level(5),
             at_most(1.1));
}

}  // namespace rondo::bench
