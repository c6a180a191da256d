// What only a real file system has: links, permissions, pipes and mappings.
#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <chrono>
#include <thread>

#include "rondo/files.h"
#include "rondo/folders.h"
#include "support/files.h"
#include "support/results.h"
#include "support/test_allocator.h"

namespace rondo {
namespace {

class Native : public ::testing::Test {
protected:
    test::TempFolder folder;
    FileSystem& files = native_file_system();
};

TEST_F(Native, MapsALargeFileOnlyOnRequest) {
    const std::string bytes = std::string(std::size_t{1} << 20, 'a') + "end";
    ASSERT_OK(replace_file(files, folder / "large", bytes, {.sync = false}));
    test::TestAllocator counter;
    ReadOptions options{.allocator = counter.allocator(), .map = true};
    EXPECT_TRUE(read_file(files, folder / "large", options)->view() == bytes);
    EXPECT_EQ(counter.calls, 0U);
    options.map = false;
    EXPECT_TRUE(read_file(files, folder / "large", options)->view() == bytes);
    EXPECT_GT(counter.peak_bytes, bytes.size());
    EXPECT_LT(counter.peak_bytes, bytes.size() + 100);
}

TEST_F(Native, ANulDoesNotCutAPathShort) {
    test::write_file(folder / "a", "1");
    const std::string name = folder / "a" + '\0' + ".png";
    EXPECT_EQ(read_file(files, name).error().code, "io-bad-path");
    EXPECT_EQ(replace_file(files, name, "2").error().code, "io-bad-path");
    EXPECT_EQ(test::read_file(folder / "a"), "1");
}

TEST_F(Native, TimesCountNanosecondsFrom1970) {
    test::write_file(folder / "a", "1");
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    const std::chrono::nanoseconds modified(files.stat(folder / "a")->modified);
    EXPECT_LT(std::chrono::abs(now - modified), std::chrono::hours(1));
}

TEST_F(Native, PathsMayBeLongerThan260Characters) {
    const std::string deep = folder / (std::string(150, 'a') + '/' + std::string(150, 'b'));
    ASSERT_OK(make_folders(files, deep));
    ASSERT_OK(replace_file(files, deep + "/c.ron", "7"));
    EXPECT_EQ(load_document(deep + "/c.ron")->root().get_or(0), 7);
    EXPECT_EQ(walk_folder(files, folder.path())->files.size(), 1U);
    EXPECT_OK(files.remove(deep + "/c.ron"));
    EXPECT_OK(files.remove(deep));
}

#ifndef _WIN32

TEST_F(Native, ReplacingKeepsThePermissions) {
    for (const unsigned mode : {0600U, 0755U, 0444U, 0666U}) {
        const std::string name = folder / std::to_string(mode);
        test::write_file(name, "old");
        std::filesystem::permissions(name, static_cast<std::filesystem::perms>(mode));
        ASSERT_OK(replace_file(files, name, "new", {.sync = false}));
        EXPECT_EQ(static_cast<unsigned>(std::filesystem::status(name).permissions()), mode);
    }
}

TEST_F(Native, ReplacingFollowsAChainOfLinksEvenToAFileYetToBeMade) {
    std::filesystem::create_directory(folder / "real");
    std::filesystem::create_symlink("target", folder / "real/second");
    std::filesystem::create_symlink("real/second", folder / "first");
    for (const char* text : {"created", "replaced"}) {
        ASSERT_OK(replace_file(files, folder / "first", text));
        EXPECT_EQ(test::read_file(folder / "real/target"), text);
        EXPECT_TRUE(std::filesystem::is_symlink(folder / "first"));
    }
    std::filesystem::create_symlink("loop", folder / "loop");
    EXPECT_EQ(replace_file(files, folder / "loop", "").error().code, "io-link-loop");
}

TEST_F(Native, ReplacesTheLinkItselfOnRequest) {
    test::write_file(folder / "target", "old");
    std::filesystem::create_symlink("target", folder / "link");
    ASSERT_OK(replace_file(files, folder / "link", "new", {.follow_link = false}));
    EXPECT_FALSE(std::filesystem::is_symlink(folder / "link"));
    EXPECT_EQ(test::read_file(folder / "link"), "new");
    EXPECT_EQ(test::read_file(folder / "target"), "old");
}

TEST_F(Native, ReadsAPipeToItsEndAndNeverReplacesIt) {
    const std::string pipe = folder / "pipe";
    ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
    const auto read_from_pipe = [&](std::size_t size, std::uint64_t max_size) {
        std::thread writer([&] { test::write_file(pipe, std::string(size, 'x')); });
        Result<Buffer> bytes = read_file(files, pipe, {.max_size = max_size});
        writer.join();
        return bytes;
    };
    EXPECT_EQ(read_from_pipe(300'000, 300'000)->size(), 300'000U);
    EXPECT_EQ(read_from_pipe(101, 100).error().code, "too-large");
    EXPECT_EQ(replace_file(files, pipe, "").error().code, "io-not-a-file");
}

TEST_F(Native, APipeThatNobodyWritesToIsReportedAndNotWaitedFor) {
    const std::string pipe = folder / "pipe";
    ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
    EXPECT_EQ(read_file(files, pipe, {.only_regular = true}).error().code, "io-not-a-file");
    EXPECT_EQ(read_file(files, "/dev/zero", {.only_regular = true}).error().code, "io-not-a-file");
    EXPECT_EQ(FileUpdate::begin(files, pipe).error().code, "io-not-a-file");
    const Walk walk = *walk_folder(files, folder.path());
    EXPECT_TRUE(walk.files.empty());
    ASSERT_EQ(walk.problems.size(), 1U);
    EXPECT_EQ(walk.problems[0].code, "not-a-file");
}

TEST_F(Native, AFileThatShrinksWhileItIsReadGivesAnError) {
    std::string file = folder / "a.ron";
    test::write_file(file, "12345");
    // The buffer is allocated between learning the size and reading.
    const Allocator shrinking{
        .on_allocate =
            [](void* name, std::size_t size) {
                std::filesystem::resize_file(*static_cast<std::string*>(name), 2);
                return std::malloc(size);
            },
        .on_deallocate = [](void*, void* block, std::size_t) { std::free(block); },
        .context = &file};
    EXPECT_EQ(read_file(files, file, {shrinking}).error().code, "io-changed");
}

TEST_F(Native, ANewFileDoesNotTakeTheNumberOfAClosedStream) {
    const int saved = ::dup(STDERR_FILENO);
    ::close(STDERR_FILENO);
    const auto writer = files.create(folder / "a.ron", {});
    const ssize_t printed = ::write(STDERR_FILENO, "error", 5);
    ::dup2(saved, STDERR_FILENO);
    ::close(saved);
    ASSERT_OK(writer);
    EXPECT_EQ(printed, -1);
    EXPECT_EQ(*(*writer)->write("1"), 1U);
    EXPECT_EQ(test::read_file(folder / "a.ron"), "1");
}

TEST_F(Native, WalkEntersEachFolderOnceWhateverTheLinks) {
    test::write_file(folder / "root/real/a", "");
    test::write_file(folder / "shared/b", "");
    test::write_file(folder / "neighbour", "");
    const auto link = [&](const char* name, const char* to) {
        std::filesystem::create_symlink(to, folder / "root/" + name);
    };
    link("alias", "real");
    link("real/back", "..");
    link("up", "..");
    link("outside", "../shared");
    link("file", "real/a");
    link("nowhere", "absent");
    link("self", "self");

    const Walk walk = *walk_folder(files, folder / "root");
    EXPECT_EQ(walk.files, (std::vector<std::string>{"file", "outside/b", "real/a"}));
    ASSERT_EQ(walk.problems.size(), 2U);
    EXPECT_EQ(walk.problems[0].code, "dangling-link");
    EXPECT_EQ(walk.problems[1].place.file, folder / "root/self");
    EXPECT_EQ(walk_folder(files, folder / "root", {.follow_links = false})->files.size(), 2U);

    struct WithoutIds : ForwardingFileSystem {
        using ForwardingFileSystem::ForwardingFileSystem;
        Result<FileInfo> stat(std::string_view path) override {
            Result<FileInfo> info = ForwardingFileSystem::stat(path);
            info->identity = identity;
            return info;
        }
        FileIdentity identity;
    } drive(files);
    for (const FileIdentity identity : {FileIdentity{}, {77, 0}, {77, UINT64_MAX}}) {
        drive.identity = identity;
        EXPECT_EQ(walk_folder(drive, folder / "root")->files, walk.files) << identity.index;
    }
}

TEST_F(Native, AWalkThatStaysInsideReportsEachLinkThatLeaves) {
    test::write_file(folder / "root/a", "");
    test::write_file(folder / "root-neighbour/b", "");
    std::filesystem::create_symlink("a", folder / "root/inner");
    std::filesystem::create_symlink("../root-neighbour", folder / "root/folder");
    std::filesystem::create_symlink("../root-neighbour/b", folder / "root/file");
    const Walk walk = *walk_folder(files, folder / "root", {.stay_inside = true});
    EXPECT_EQ(walk.files, (std::vector<std::string>{"a", "inner"}));
    ASSERT_EQ(walk.problems.size(), 2U);
    EXPECT_EQ(walk.problems[0].code, "link-leads-outside");
}

#endif

}  // namespace
}  // namespace rondo
