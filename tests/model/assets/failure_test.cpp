// Scans that are killed, meet unreadable files, or race with an editor.
#include <thread>

#include "test_project.h"

namespace rondo::test {
namespace {

// Fails the steps of writing from `first` to `last`, counted from 0.
struct FailingWrites : ForwardingFileSystem {
    using ForwardingFileSystem::ForwardingFileSystem;
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t steps = 0;

    bool fails() { return steps++ >= first && steps - 1 <= last; }
    Result<std::unique_ptr<FileWriter>> create(std::string_view path,
                                               std::string_view like) override {
        if (fails()) return file_error(FileError::full, path);
        return ForwardingFileSystem::create(path, like);
    }
    Result<> rename(std::string_view from, std::string_view to) override {
        if (fails()) return file_error(FileError::failed, from);
        return ForwardingFileSystem::rename(from, to);
    }
    Result<> remove(std::string_view path) override {
        if (fails()) return file_error(FileError::failed, path);
        return ForwardingFileSystem::remove(path);
    }
};

// Whatever has "locked" in its path cannot be read.
struct Locked : ForwardingFileSystem {
    using ForwardingFileSystem::ForwardingFileSystem;

    static bool is_locked(std::string_view path) {
        return path.find("locked") != std::string_view::npos && !path.ends_with(".meta");
    }
    Result<Buffer> read(std::string_view path, const ReadOptions& options) override {
        if (is_locked(path)) return file_error(FileError::denied, path);
        return ForwardingFileSystem::read(path, options);
    }
    Result<std::unique_ptr<FileReader>> open(std::string_view path) override {
        if (is_locked(path)) return file_error(FileError::denied, path);
        return ForwardingFileSystem::open(path);
    }
    Result<std::vector<FolderEntry>> list(std::string_view path) override {
        if (is_locked(path)) return file_error(FileError::denied, path);
        return ForwardingFileSystem::list(path);
    }
};

// A project in which everything has happened at once.
Snapshot after_a_busy_day() {
    TestProject p;
    for (const char* name : {"edited", "moved", "copied", "split", "bare", "deleted", "redrawn"}) {
        p.put(name + std::string(".png"), name);
    }
    p.put("bat.mold", level_with({reference("", "moved.png"), reference("", "copied.png")}));
    p.scan();
    const std::string bat = p.id("bat.mold");
    p.put("a.level", level_with({p.reference_to("moved.png"), p.reference_to("copied.png"),
                                 p.reference_to("split.png"), p.reference_to("bare.png"),
                                 reference(bat, "bat copy.mold"), reference("", "new.png")}));
    p.put("b.level", level_with({p.reference_to("copied.png"), p.reference_to("deleted.png"),
                                 reference(p.id("split.png"), "split 22.png"),
                                 reference(p.id("redrawn.png"), "art.png"),
                                 reference("", "new.mold"), reference("", "moved.png")}));
    p.put("edited.png", "again");
    p.move("moved.png", "far/away.png");
    p.copy_with_meta("copied.png", "c.png");
    p.copy("split.png", "split 22.png");
    p.move("split.png", "split 1.png");
    p.put("bare.png", "repainted");
    p.remove("bare.png.meta");
    p.remove("deleted.png");
    p.remove("redrawn.png");
    p.put("art.png", "redrawn elsewhere");
    p.copy("bat.mold", "bat copy.mold");
    p.put("new.mold", level_with({reference(bat, "bat copy.mold")}));
    p.put("new.png", "new");
    return p.snapshot();
}

void expect_next_scan_to_finish(bool is_killed) {
    const ScanOptions options{.manifest = "game/manifest.ron", .threads = 1};
    const Snapshot start = after_a_busy_day();
    TestProject undisturbed(start);
    EXPECT_EQ(undisturbed.scan(options).changes.size(), 17U);
    const Snapshot expected = undisturbed.snapshot();
    for (std::size_t step = 0;; ++step) {
        TestProject project(start);
        FailingWrites failing(project.memory);
        failing.first = step;
        failing.last = is_killed ? SIZE_MAX : step;
        static_cast<void>(apply_scan(failing, *plan_scan(failing, "game", options), options));
        if (failing.steps <= step) break;
        if (project.has("manifest.ron")) {
            EXPECT_EQ(project.snapshot(), expected) << "a manifest despite step " << step;
        }
        project.scan(options);
        ASSERT_EQ(project.snapshot(), expected) << "at step " << step;
    }
}

TEST(ScanFailure, KilledAtAnyStepTheNextScanEndsWithTheSameFiles) {
    expect_next_scan_to_finish(true);
}

TEST(ScanFailure, WithAnyOneWriteFailingTheNextScanEndsWithTheSameFiles) {
    expect_next_scan_to_finish(false);
}

TEST(ScanFailure, AFileThatChangedSinceThePlanIsLeftAlone) {
    TestProject project({{"a.png", "a"}, {"b.png", "b"}});
    project.scan();
    project.move("b.png", "c.png");
    project.put("a.png", "edited");
    project.put("d.png", "d");
    project.put("a.level", level_with({reference("", "a.png")}));
    const ScanPlan plan = project.plan();
    ASSERT_EQ(plan.changes.size(), 4U);
    for (const AssetChange& change : plan.changes) project.put(change.path, "typed meanwhile");
    const Snapshot before = project.snapshot();
    for (const Result<>& result : apply_scan(project.memory, plan)) {
        EXPECT_EQ(result.error().code, "io-changed");
    }
    EXPECT_EQ(project.snapshot(), before);
}

TEST(ScanFailure, WhatCannotBeReadStopsNothingElseAndLosesNoReference) {
    TestProject project({{"locked/a.png", "a"}, {"locked.png", "b"}});
    project.scan();
    const std::string level =
        level_with({project.reference_to("locked/a.png"), project.reference_to("locked.png")});
    project.put("a.level", level);
    project.copy_with_meta("locked/a.png", "copy.png");
    project.put("locked.png", "edited");
    project.put("new.png", "new");
    Locked locked(project.memory);
    project.files = &locked;
    const ScanPlan plan = project.scan();
    EXPECT_EQ(findings(plan.diagnostics), (Strings{"io-denied locked", "io-denied locked.png"}));
    EXPECT_EQ(plan.changes.size(), 1U);
    EXPECT_TRUE(project.has("new.png.meta"));
    EXPECT_EQ(project.get("a.level"), level);
}

TEST(ScanFailure, NoDuplicateIdIsSettledWhileALevelCannotBeRead) {
    TestProject project(Snapshot{{"long.png", "a"}});
    project.scan();
    project.put("locked.level", level_with({project.reference_to("long.png")}));
    project.copy_with_meta("long.png", "a.png");
    Locked locked(project.memory);
    project.files = &locked;
    EXPECT_TRUE(project.scan().changes.empty());
}

TEST(ScanThreads, GiveTheSameFilesAndReportProgressOnTheCallersThread) {
    Snapshot start = after_a_busy_day();
    for (int i = 0; i < 100; ++i) start["many/" + std::to_string(i)] = std::to_string(i);
    TestProject serial(start);
    serial.scan();

    TestProject parallel(start);
    const std::thread::id caller = std::this_thread::get_id();
    std::size_t finished_stages = 0;
    const ScanOptions options{
        .threads = 4, .on_progress = [&](std::string_view, std::size_t done, std::size_t total) {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            finished_stages += done == total ? 1 : 0;
        }};
    const Result<ScanPlan> plan = plan_scan(parallel.memory, "game", options);
    for (const Result<>& result : apply_scan(parallel.memory, *plan, options)) EXPECT_OK(result);
    EXPECT_EQ(parallel.snapshot(), serial.snapshot());
    EXPECT_GE(finished_stages, 4U);
}

}  // namespace
}  // namespace rondo::test
