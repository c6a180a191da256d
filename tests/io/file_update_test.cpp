// Reading, changing and writing a file that others write too.
#include <functional>
#include <thread>

#include "rondo/folders.h"
#include "rondo/memory_file_system.h"
#include "support/files.h"
#include "support/results.h"

namespace rondo {
namespace {

class Updating : public ::testing::TestWithParam<std::string_view> {
protected:
    void put(std::string_view bytes) { EXPECT_OK(replace_file(files, file, bytes, quickly)); }
    std::string content() { return std::string(read_file(files, file)->view()); }
    std::size_t files_in_folder() { return list_folder(files, path::parent(file))->size(); }

    static constexpr ReplaceOptions quickly{.sync = false};
    test::TempFolder folder;
    MemoryFileSystem memory;
    FileSystem& files = GetParam() == "native" ? native_file_system() : memory;
    std::string file = GetParam() == "native" ? folder / "a.ron" : "a.ron";
};

INSTANTIATE_TEST_SUITE_P(Each, Updating, ::testing::Values("native", "memory"),
                         [](const auto& row) { return std::string(row.param); });

TEST_P(Updating, EveryUpdateOfSeveralThreadsLands) {
    put("");
    std::vector<std::thread> writers;
    for (const char letter : {'a', 'b', 'c', 'd'}) {
        writers.emplace_back([this, letter] {
            for (int i = 0; i < 25; ++i) {
                Result<FileUpdate> update = FileUpdate::begin(files, file);
                EXPECT_OK(update->commit_bytes(std::string(update->bytes()) + letter, quickly));
            }
        });
    }
    for (std::thread& writer : writers) writer.join();
    EXPECT_EQ(content().size(), 100U);
}

TEST_P(Updating, AnotherProgramsChangeIsKeptEvenOfTheSameSize) {
    put("(a: 1)");
    Result<FileUpdate> update = FileUpdate::begin(files, file);
    put("(a: 2)");
    EXPECT_EQ(update->commit_bytes("(a: 3)").error().code, "io-changed");
    EXPECT_EQ(content(), "(a: 2)");
    EXPECT_EQ(files_in_folder(), 1U);
}

TEST_P(Updating, AFileThatWasDeletedStaysDeleted) {
    put("1");
    Result<FileUpdate> update = FileUpdate::begin(files, file);
    ASSERT_OK(files.remove(file));
    EXPECT_EQ(update->commit_bytes("2").error().code, "io-changed");
    EXPECT_EQ(files_in_folder(), 0U);
}

TEST_P(Updating, OfTwoThatCreateAFileTheSecondFails) {
    Result<FileUpdate> first = FileUpdate::begin(files, file);
    Result<FileUpdate> second = FileUpdate::begin(files, file);
    EXPECT_FALSE(first->exists());
    EXPECT_EQ(first->text().error().code, "io-not-found");
    EXPECT_OK(first->commit_bytes("1"));
    EXPECT_EQ(second->commit_bytes("2").error().code, "io-changed");
    EXPECT_EQ(content(), "1");
}

TEST_P(Updating, TheSameBytesLeaveTheFileUntouched) {
    put("1");
    const FileInfo before = *files.stat(file);
    EXPECT_OK(FileUpdate::begin(files, file)->commit_bytes("1"));
    EXPECT_TRUE(*files.stat(file) == before);
}

TEST_P(Updating, ItsTextOutlivesIt) {
    put("(a: 1)");
    const Result<TextFile> text = FileUpdate::begin(files, file)->text();
    EXPECT_EQ(text->text.view(), "(a: 1)");
}

TEST_P(Updating, Utf16IsSavedAsItCame) {
    put(
        {"\xFF\xFE"
         "1\0",
         4});
    Result<FileUpdate> update = FileUpdate::begin(files, file);
    const Result<TextFile> text = update->text();
    EXPECT_EQ(text->text.view(), "1");
    EXPECT_OK(update->commit_text("2"));
    EXPECT_EQ(update->commit_text("3").error().code, "io-bad-path");
    EXPECT_EQ(content(), std::string("\xFF\xFE"
                                     "2\0",
                                     4));
}

// Writing the new bytes is the slow step, so that is when another program is likeliest to save.
TEST_P(Updating, AChangeWhileTheNewBytesAreWrittenIsKept) {
    struct Interrupted : ForwardingFileSystem {
        using ForwardingFileSystem::ForwardingFileSystem;
        Result<std::unique_ptr<FileWriter>> create(std::string_view path,
                                                   std::string_view like) override {
            meanwhile();
            return ForwardingFileSystem::create(path, like);
        }
        std::function<void()> meanwhile;
    } interrupted(files);
    interrupted.meanwhile = [&] { put("theirs"); };
    put("old");
    EXPECT_EQ(FileUpdate::begin(interrupted, file)->commit_bytes("ours").error().code,
              "io-changed");
    EXPECT_EQ(content(), "theirs");
}

}  // namespace
}  // namespace rondo
