#include <map>
#include <random>
#include <thread>

#include "samples.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

using PlainLevels = std::map<std::string, std::string>;

PlainLevels levels_of(const LevelArchive& archive) {
    PlainLevels levels;
    for (const std::string_view key : archive.keys()) {
        levels.emplace(key, archive.read(key)->view());
    }
    EXPECT_EQ(levels.size(), archive.size());
    return levels;
}

TEST(LevelArchive, CompressesOnlyWhatShrinks) {
    const PlainLevels levels{
        {"empty", ""}, {"long", std::string(50'000, 'x')}, {"short", "0123456789"}};
    LevelArchive archive;
    for (const auto& [key, bytes] : levels) ASSERT_OK(archive.store(key, bytes));
    EXPECT_LT(archive.info("long")->stored_size, 500U);
    EXPECT_EQ(archive.info("long")->size, 50'000U);
    EXPECT_EQ(archive.info("short")->stored_size, 10U);
    EXPECT_EQ(levels_of(*LevelArchive::from_bytes(archive.to_bytes()->view())), levels);
}

TEST(LevelArchive, RemembersTheLiveLevel) {
    LevelArchive archive;
    ASSERT_OK(archive.store_live("b", "1"));
    ASSERT_OK(archive.store("a", "2"));
    ASSERT_OK(archive.store_live(archive.keys()[1], "3"));
    EXPECT_EQ(LevelArchive::from_bytes(archive.to_bytes()->view())->live_key(), "b");
    ASSERT_OK(archive.remove(archive.keys()[1]));
    EXPECT_EQ(archive.live_key(), "");
}

TEST(LevelArchive, RefusesWhatItCouldNotGiveBack) {
    LevelArchive archive({.max_memory = 10});
    EXPECT_EQ(archive.store("", "").error().code, "bad-level");
    EXPECT_EQ(archive.store(std::string(65'536, 'k'), "").error().code, "bad-level");
    EXPECT_EQ(archive.store("a", "", 10).error().code, "bad-level");
    EXPECT_EQ(archive.store("a", "12345678901").error().code, "too-large");
    EXPECT_EQ(archive.read("a").error().code, "no-such-level");
    EXPECT_EQ(archive.remove("a").error().code, "no-such-level");
}

TEST(LevelArchive, AgreesWithAMapAndNoChangeReachesASnapshot) {
    std::mt19937 random(7);
    LevelArchive archive;
    PlainLevels plain;
    std::vector<std::pair<LevelArchive, PlainLevels>> snapshots;
    for (int step = 0; step < 9000; ++step) {
        const std::string key = std::to_string(random() % 1200);
        // It grows until pages split, and then shrinks until they empty.
        if (random() % 9000 > static_cast<unsigned>(step)) {
            ASSERT_OK(archive.store(key, plain[key] = std::to_string(step)));
        } else {
            const std::string gone = step < 6000 || plain.empty() ? key : plain.begin()->first;
            ASSERT_EQ(archive.remove(gone).ok(), plain.erase(gone) == 1);
        }
        if (step % 999 == 0) snapshots.emplace_back(archive.snapshot(), plain);
    }
    for (const auto& [snapshot, expected] : snapshots) {
        EXPECT_EQ(levels_of(snapshot), expected);
        EXPECT_EQ(levels_of(*LevelArchive::from_bytes(snapshot.to_bytes()->view())), expected);
    }
}

TEST(LevelArchive, ASnapshotAllocatesNothingAndSavingNoCompressor) {
    TestAllocator memory;
    LevelArchive archive({.allocator = memory.allocator()});
    for (int i = 0; i < 20; ++i)
        ASSERT_OK(archive.store(std::to_string(i), std::string(9000, 'x')));
    const std::size_t calls = memory.calls;
    const LevelArchive snapshot = archive.snapshot();
    EXPECT_EQ(memory.calls, calls);
    memory.peak_bytes = 0;
    const std::size_t before = memory.live_bytes;
    ASSERT_OK(snapshot.to_bytes());
    // Less than one inflated level, and far less than zlib's own tables.
    EXPECT_LT(memory.peak_bytes - before, 9000U);
}

TEST(LevelArchive, AWorkerThreadSavesASnapshotWhileTheGameGoesOn) {
    LevelArchive archive;
    for (unsigned round = 0; round < 10; ++round) {
        std::thread worker([save = archive.snapshot(), round]() mutable {
            EXPECT_OK(save.store_live("live", "here"));
            EXPECT_EQ(LevelArchive::from_bytes(save.to_bytes()->view())->size(), round * 50U + 1);
        });
        for (unsigned i = 0; i < 50; ++i)
            EXPECT_OK(archive.store(std::to_string(round * 50 + i), "x"));
        worker.join();
    }
    EXPECT_FALSE(archive.contains("live"));
}

TEST(LevelArchive, AFailedAllocationChangesNothingAndLeaksNothing) {
    for (std::size_t call = 0;; ++call) {
        TestAllocator memory;
        {
            LevelArchive archive({.allocator = memory.allocator()});
            // One full page, which must be both copied and split.
            for (int i = 0; i < 256; ++i) ASSERT_OK(archive.store(std::to_string(i), "x"));
            const LevelArchive snapshot = archive.snapshot();
            memory.fail_at = memory.calls + call;
            const Result<> stored = archive.store("1a", std::string(500, 'x'));
            const Result<Buffer> back = archive.read("1a");
            EXPECT_EQ(archive.size(), stored ? 257U : 256U);
            EXPECT_EQ((stored ? back.error() : stored.error()).code,
                      memory.has_failed() ? "out-of-memory" : "");
        }
        EXPECT_EQ(memory.live_bytes, 0U);
        if (!memory.has_failed()) break;
    }
}

}  // namespace
}  // namespace rondo::test
