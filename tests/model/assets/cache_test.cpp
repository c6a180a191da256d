// The cache saves work, and never changes a result.
#include "test_project.h"

namespace rondo::test {
namespace {

// Time stands still until the test moves it, and an edit leaves an image looking as it did.
struct CoarseClock : ForwardingFileSystem {
    using ForwardingFileSystem::ForwardingFileSystem;
    std::int64_t tick = 1;
    std::int64_t asset_tick = 1;

    Result<FileInfo> stat(std::string_view path) override {
        Result<FileInfo> info = ForwardingFileSystem::stat(path);
        if (info->kind != FileKind::file) return info;
        info->modified = info->changed = path.ends_with(".png") ? asset_tick : tick;
        info->identity = {};
        return info;
    }
};

TEST(ScanCache, OnlyChangedFilesAreHashedAgain) {
    TestProject project({{"a.png", "a"}, {"b.png", "b"}});
    EXPECT_EQ(project.scan().hashed_count, 2U);
    EXPECT_EQ(project.scan().hashed_count, 0U);
    project.put("b.png", "c");
    const ScanPlan plan = project.scan();
    EXPECT_EQ(plan.hashed_count, 1U);
    EXPECT_EQ(plan.changes.size(), 1U);
    EXPECT_EQ(project.get(".rondo/.gitignore"), "*\n");
}

TEST(ScanCache, AnEditWithinOneTickIsNoticedHoweverLateTheNextScanIs) {
    TestProject project(Snapshot{{"a.png", "one"}});
    CoarseClock clock(project.memory);
    project.files = &clock;
    project.scan();
    project.put("a.png", "two");
    clock.tick = 2;
    EXPECT_EQ(project.scan().changes.size(), 1U);
    EXPECT_EQ(project.scan().hashed_count, 0U);
}

TEST(ScanCache, WithoutFileIdsASwapOfFilesOfOneSizeAndTimeIsNoticed) {
    // As on a network drive after a checkout: one time for all, which renaming does not change.
    struct NoFileIds : ForwardingFileSystem {
        using ForwardingFileSystem::ForwardingFileSystem;
        FileIdentity identity;
        Result<FileInfo> stat(std::string_view path) override {
            Result<FileInfo> info = ForwardingFileSystem::stat(path);
            info->modified = info->changed = path.ends_with("clock") ? 2 : 1;
            info->identity = identity;
            return info;
        }
    };
    for (const FileIdentity identity : {FileIdentity{}, FileIdentity{77, 0}, FileIdentity{77, 5}}) {
        TestProject project({{"a.png", "a"}, {"b.png", "b"}, {"art/other.png", "longer"}});
        NoFileIds drive(project.memory);
        drive.identity = identity;
        project.files = &drive;
        project.scan();
        const std::string a = project.id("a.png");
        project.move_with_meta("a.png", "t.png");
        project.move_with_meta("b.png", "a.png");
        project.move_with_meta("t.png", "b.png");
        project.put("a.level", level_with({reference("", "b.png")}));
        EXPECT_EQ(project.scan().hashed_count, 2U);
        EXPECT_EQ(project.get("a.level"), level_with({reference(a, "b.png")}));
    }
}

TEST(ScanCache, AnEditedMetaIsReadAgain) {
    TestProject project(Snapshot{{"a.png", "a"}});
    project.scan();
    std::string meta = project.get("a.png.meta");
    project.put("a.png.meta", meta.replace(meta.find(project.id("a.png")), 32, some_id));
    project.put("a.level", level_with({reference("", "a.png")}));
    project.scan();
    EXPECT_EQ(project.get("a.level"), level_with({reference(some_id, "a.png")}));
}

TEST(ScanCache, AnyDamageOnlyCostsTheHashing) {
    TestProject project(Snapshot{{"a.png", "a"}});
    project.scan();
    const std::string cache = project.get(".rondo/assets.cache");
    for (std::size_t at = 0; at < cache.size(); at += 5) {
        std::string flipped = cache;
        flipped[at] ^= 1;
        for (const std::string& damaged : {flipped, cache.substr(0, at)}) {
            project.put(".rondo/assets.cache", damaged);
            const ScanPlan plan = project.plan();
            EXPECT_EQ(plan.hashed_count, 1U);
            EXPECT_TRUE(plan.changes.empty() && plan.diagnostics.empty());
        }
    }
}

TEST(ScanCache, IsNotWrittenOnRequestNorNeeded) {
    TestProject project(Snapshot{{"a.png", "a"}});
    project.plan({.update_cache = false});
    EXPECT_FALSE(project.has(".rondo"));
    project.put(".rondo", "a file in the way");
    EXPECT_EQ(project.scan_findings(), Strings{});
}

}  // namespace
}  // namespace rondo::test
