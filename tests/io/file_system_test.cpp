// What the native and the in-memory file system must both do, and what an engine's own gets free.
#include <array>
#include <thread>

#include "rondo/folders.h"
#include "rondo/memory_file_system.h"
#include "support/files.h"
#include "support/results.h"
#include "support/test_allocator.h"

namespace rondo {
namespace {

using Names = std::vector<std::string>;

class AnyFileSystem : public ::testing::TestWithParam<std::string_view> {
protected:
    AnyFileSystem() { EXPECT_OK(make_folders(files, root)); }

    std::string at(std::string_view name) const { return path::join(root, name); }
    std::string content(std::string_view name) {
        return std::string(read_file(files, at(name))->view());
    }
    void put(std::string_view name, std::string_view bytes) {
        EXPECT_OK(make_folders(files, path::parent(at(name))));
        EXPECT_OK(replace_file(files, at(name), bytes, {.sync = false}));
    }
    Names names() {
        Names found;
        for (const FolderEntry& entry : *list_folder(files, root)) found.push_back(entry.name);
        return found;
    }

    test::TempFolder folder;
    MemoryFileSystem memory;
    FileSystem& files = GetParam() == "native" ? native_file_system() : memory;
    std::string root = GetParam() == "native" ? folder.path() : "top";
};

INSTANTIATE_TEST_SUITE_P(Each, AnyFileSystem, ::testing::Values("native", "memory"),
                         [](const auto& row) { return std::string(row.param); });

TEST_P(AnyFileSystem, ReplacesAFileAndLeavesNothingBesideIt) {
    const std::string bytes("a\r\n\0\x1A\xFF", 6);
    ASSERT_OK(replace_file(files, at("Chão 🦇.ron"), "a longer text"));
    ASSERT_OK(replace_file(files, at("Chão 🦇.ron"), bytes));
    EXPECT_EQ(content("Chão 🦇.ron"), bytes);
    EXPECT_EQ(names(), Names{"Chão 🦇.ron"});
}

TEST_P(AnyFileSystem, ReadsAnEmptyFile) {
    put("empty", "");
    ASSERT_OK(read_file(files, at("empty"), {.max_size = 0}));
    EXPECT_EQ(content("empty"), "");
}

TEST_P(AnyFileSystem, ReplacesAFileWhoseNameIsAsLongAsAllowed) {
    std::string name = "a";
    while (name.size() < 255) name += "é";
    put(name, "1");
    EXPECT_EQ(content(name), "1");
}

TEST_P(AnyFileSystem, NamesTheCauseAndThePathOfAFailure) {
    put("folder/file", "1");
    EXPECT_EQ(read_file(files, at("absent")).error().code, "io-not-found");
    EXPECT_EQ(read_file(files, at("absent")).error().place.file, at("absent"));
    EXPECT_EQ(read_file(files, at("folder")).error().code, "io-not-a-file");
    EXPECT_EQ(replace_file(files, at("folder"), "").error().code, "io-not-a-file");
    EXPECT_EQ(replace_file(files, at("new/"), "").error().code, "io-not-a-file");
    EXPECT_EQ(list_folder(files, at("folder/file")).error().code, "io-not-a-folder");
    EXPECT_EQ(make_folders(files, at("folder/file/below")).error().code, "io-not-a-folder");
    EXPECT_EQ(files.create(at("folder/file"), {}).error().code, "io-exists");
    EXPECT_EQ(files.make_folder(at("folder")).error().code, "io-exists");
    EXPECT_EQ(files.remove(at("folder")).error().code, "io-exists");

    const Diagnostic error = replace_file(files, at("absent/file"), "").error();
    EXPECT_EQ(error.message, "cannot write the file: its folder does not exist");
    EXPECT_EQ(error.place.file, at("absent/file"));
}

TEST_P(AnyFileSystem, RefusesAFileOverTheLimitBeforeAllocating) {
    put("file", "12345");
    test::TestAllocator counter;
    EXPECT_EQ(read_file(files, at("file"), {counter.allocator(), 4}).error().code, "too-large");
    EXPECT_EQ(counter.calls, 0U);
    EXPECT_OK(read_file(files, at("file"), {counter.allocator(), 5}));
}

TEST_P(AnyFileSystem, ReportsEachFailedAllocationAndLeaksNothing) {
    ASSERT_OK(replace_text(files, at("file"), "(a: [\"ééééééééé\"])", Encoding::utf16_le));
    for (std::size_t call = 0;; ++call) {
        test::TestAllocator failing{call};
        const std::string_view code =
            load_document(files, at("file"), {.allocator = failing.allocator()}).error().code;
        EXPECT_EQ(failing.live_bytes, 0U);
        EXPECT_EQ(code, failing.has_failed() ? "out-of-memory" : "");
        if (!failing.has_failed()) break;
    }
}

TEST_P(AnyFileSystem, StreamsAFileInPieces) {
    put("file", "abcdefg");
    const auto reader = files.open(at("file"));
    ASSERT_OK(reader);
    std::string seen;
    std::array<char, 3> piece{};
    while (const std::size_t count = *(*reader)->read(piece))
        seen.append(piece.data(), count) += '|';
    EXPECT_EQ(seen, "abc|def|g|");
}

TEST_P(AnyFileSystem, KeepsAnIdentityThroughARename) {
    put("a", "123");
    put("b", "123");
    const FileInfo before = *files.stat(at("a"));
    EXPECT_EQ(before.size, 3U);
    EXPECT_GT(before.modified, 0);
    EXPECT_NE(before.identity, files.stat(at("b"))->identity);
    ASSERT_OK(files.rename(at("a"), at("b")));
    EXPECT_EQ(files.stat(at("b"))->identity, before.identity);
    EXPECT_EQ(files.stat(at("b"))->modified, before.modified);
    EXPECT_EQ(names(), Names{"b"});
}

TEST_P(AnyFileSystem, WalksInByteOrderWithoutHiddenOrRejectedEntries) {
    for (const char* name : {"é", "b/z", "b.txt", "b/c/d", "Z", ".git/x", "b/.y", "skip/a"}) {
        put(name, "");
    }
    const auto accept = [](std::string_view name, FileKind) { return name != "skip"; };
    EXPECT_EQ(walk_folder(files, root, {.accept = accept})->files,
              (Names{"Z", "b.txt", "b/c/d", "b/z", "é"}));
    EXPECT_EQ(walk_folder(files, root, {.hidden = true})->files.size(), 8U);
    EXPECT_EQ(walk_folder(files, at("absent")).error().code, "io-not-found");
}

TEST_P(AnyFileSystem, ThreadsThatReplaceOneFileNeverMixIt) {
    const auto replace = [&](const std::string& bytes) {
        EXPECT_OK(make_folders(files, at("deep/er")));
        const Result<> done = replace_file(files, at("deep/er/file"), bytes, {.sync = false});
#ifdef _WIN32
        // Windows refuses while a reader has the file open, which may outlast the retries.
        if (is_error(done.error(), FileError::denied)) return;
#endif
        EXPECT_OK(done);
    };
    std::vector<std::thread> threads;
    for (const char letter : {'a', 'b', 'c'}) {
        threads.emplace_back([&, letter] {
            for (int i = 0; i < 20; ++i) {
                replace(std::string(5000, letter));
                const std::string seen = content("deep/er/file");
                EXPECT_EQ(seen, std::string(5000, seen[0]));
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(list_folder(files, at("deep/er"))->size(), 1U);
}

struct OneFilePack : FileSystem {
    Result<Buffer> read(std::string_view name, const ReadOptions& /*options*/) override {
        if (name != "a.ron") return file_error(FileError::not_found, name);
        return Buffer::borrow("(hp: 3)");
    }
};

TEST(EnginePack, NeedsOnlyRead) {
    OneFilePack pack;
    EXPECT_EQ(load_document(pack, "a.ron")->root()["hp"].get_or(0), 3);
    EXPECT_EQ(pack.stat("a.ron")->size, 7U);
    EXPECT_EQ(pack.stat("b.ron").error().code, "io-not-found");
    std::array<char, 16> room{};
    EXPECT_EQ(*(*pack.open("a.ron"))->read(room), 7U);
    EXPECT_EQ(read_file(pack, "a.ron", {.max_size = 6}).error().code, "too-large");
    EXPECT_EQ(replace_file(pack, "a.ron", "").error().message,
              "cannot write the file: this file system is read-only");
}

#if GTEST_HAS_RTTI
TEST(EnginePack, CanUseRttiOnItsOwnClasses) {
    struct Derived : MemoryFileSystem {
    } derived;
    FileSystem* base = &derived;
    EXPECT_EQ(dynamic_cast<Derived*>(base), &derived);
    EXPECT_EQ(dynamic_cast<OneFilePack*>(base), nullptr);
}
#endif

TEST(Replace, KeepsTheOldFileAndNoTemporaryWhenRenamingFails) {
    struct NoRename : MemoryFileSystem {
        Result<> rename(std::string_view from, std::string_view /*to*/) override {
            return file_error(FileError::denied, from);
        }
    } files;
    ASSERT_OK(files.put("a", "old"));
    EXPECT_EQ(replace_file(files, "a", "new").error().place.file, "a");
    EXPECT_EQ(read_file(files, "a")->view(), "old");
    EXPECT_EQ(files.list("")->size(), 1U);
}

TEST(Walk, GoesOnPastAFolderThatCannotBeListed) {
    struct Locked : MemoryFileSystem {
        using MemoryFileSystem::MemoryFileSystem;
        Result<std::vector<FolderEntry>> list(std::string_view name) override {
            if (name == "a") return file_error(FileError::denied, name);
            return MemoryFileSystem::list(name);
        }
    } files{{"a/1", ""}, {"b/2", ""}};
    const Walk walk = *walk_folder(files, "");
    EXPECT_EQ(walk.files, Names{"b/2"});
    ASSERT_EQ(walk.problems.size(), 1U);
    EXPECT_EQ(walk.problems[0].code, "io-denied");
}

}  // namespace
}  // namespace rondo
