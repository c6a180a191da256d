#ifndef _WIN32
#include <sys/stat.h>
#endif

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <thread>

#include "faulty_disk.h"
#include "rondo/mexp/variable.h"
#include "samples.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

class Saving : public ::testing::Test {
protected:
    std::string content(const std::string& name) {
        return std::string(rondo::read_file(disk, name)->view());
    }
    static std::string newer_format() { return forged(bank_bytes(7), 8, 2); }

    FaultyDisk disk;
    SaveFile file{"/a.sav", {.files = &disk, .game_version = 3}};
};

TEST_F(Saving, KeepsThePreviousSaveAsTheBackup) {
    for (int generation = 1; generation <= 3; ++generation)
        ASSERT_OK(file.write(bank_of(generation)));
    EXPECT_EQ(content("/a.sav"), bank_bytes(3, 3));
    EXPECT_EQ(content("/a.sav.bak"), bank_bytes(2, 3));
    const auto loaded = file.load_slot_bank();
    EXPECT_EQ(loaded->game_version, 3U);
    EXPECT_FALSE(loaded->from_backup);
}

TEST_F(Saving, TellsNoSaveFromDamagedFromNewer) {
    EXPECT_EQ(file.load_slot_bank().error().code, "no-save");
    disk.settle("/a.sav", "junk");
    EXPECT_EQ(file.load_slot_bank().error().message, "the save is damaged, and has no backup");
    disk.settle("/a.sav.bak", bank_bytes(1).substr(0, 100));
    const Diagnostic both = file.load_slot_bank().error();
    EXPECT_EQ(both.code, "damaged-save");
    ASSERT_EQ(both.notes.size(), 2U);
    EXPECT_EQ(both.notes[1].place.offset, 100U);
    disk.settle("/a.sav.bak", newer_format());
    EXPECT_EQ(file.load_slot_bank().error().code, "newer-save");
}

TEST_F(Saving, FallsBackToTheBackupAndSaysSo) {
    disk.settle("/a.sav", "");
    disk.settle("/a.sav.bak", bank_bytes(1, 2));
    const auto loaded = file.load_slot_bank();
    EXPECT_EQ(loaded->save.get(0), 1);
    EXPECT_EQ(loaded->game_version, 2U);
    ASSERT_TRUE(loaded->from_backup);
    EXPECT_EQ(loaded->from_backup->message, "the save is damaged, so the one before it was loaded");
    EXPECT_EQ(loaded->from_backup->notes.at(0).message, "the file is empty");
}

TEST_F(Saving, ADamagedSaveIsSetAsideAndNeverReplacesAGoodBackup) {
    ASSERT_OK(file.write(bank_of(1)));
    ASSERT_OK(file.write(bank_of(2)));
    for (const char* junk : {"first", "second"}) {
        disk.settle("/a.sav", junk);
        ASSERT_OK(file.write(bank_of(3)));
        EXPECT_EQ(content("/a.sav.bak"), bank_bytes(1, 3));
    }
    EXPECT_EQ(content("/a.sav.damaged"), "first");
    EXPECT_EQ(content("/a.sav.damaged.2"), "second");
}

TEST_F(Saving, ADamagedOrNewerBackupIsSetAsideToo) {
    disk.settle("/a.sav", bank_bytes(1));
    disk.settle("/a.sav.bak", "junk");
    ASSERT_OK(file.write(bank_of(2)));
    EXPECT_EQ(content("/a.sav.bak.damaged"), "junk");
    disk.settle("/a.sav.bak", newer_format());
    ASSERT_OK(file.write(bank_of(3)));
    EXPECT_EQ(content("/a.sav.bak.newer"), newer_format());
}

TEST_F(Saving, ABackupThatCannotBeReadIsKeptAndStopsNoSave) {
    struct BadSector : ForwardingFileSystem {
        using ForwardingFileSystem::ForwardingFileSystem;
        Result<Buffer> read(std::string_view name, const ReadOptions& options) override {
            if (name == "/a.sav.bak") return file_error(FileError::failed, name);
            return ForwardingFileSystem::read(name, options);
        }
    } worn(disk);
    disk.settle("/a.sav", bank_bytes(2));
    disk.settle("/a.sav.bak", bank_bytes(1));
    ASSERT_OK(SaveFile("/a.sav", {.files = &worn}).write(bank_of(3)));
    EXPECT_EQ(content("/a.sav"), bank_bytes(3));
    EXPECT_EQ(content("/a.sav.bak"), bank_bytes(2));
    EXPECT_EQ(content("/a.sav.bak.unread"), bank_bytes(1));
}

TEST_F(Saving, WithoutFileTimesASaveOfTheSameSizeIsNotTakenOnTrust) {
    struct Timeless : ForwardingFileSystem {
        using ForwardingFileSystem::ForwardingFileSystem;
        Result<FileInfo> stat(std::string_view name) override {
            const Result<FileInfo> info = ForwardingFileSystem::stat(name);
            return info ? FileInfo{info->kind, info->size} : info;
        }
    } timeless(disk);
    SaveFile save("/a.sav", {.files = &timeless});
    ASSERT_OK(save.write(bank_of(1)));
    ASSERT_OK(save.write(bank_of(2)));
    disk.settle("/a.sav", std::string(bank_bytes(2).size(), '\0'));
    ASSERT_OK(save.write(bank_of(3)));
    EXPECT_EQ(content("/a.sav.bak"), bank_bytes(1));
    disk.settle("/a.sav", bank_bytes(7, 4));
    EXPECT_EQ(save.write(bank_of(4)).error().code, "newer-save");
}

TEST_F(Saving, TheBankOfAFailedLoadIsNotWrittenOverTheSave) {
    disk.settle("/a.sav", bank_bytes(2));
    const auto loaded = SaveFile("/a.sav", {.files = &disk, .max_memory = 1}).load_slot_bank();
    EXPECT_EQ(file.write(loaded->save).error().code, "empty-bank");
    EXPECT_EQ(content("/a.sav"), bank_bytes(2));
}

TEST_F(Saving, ANewerSaveIsNeitherPassedOverNorOverwritten) {
    const std::string unknown_format = forged(bank_bytes(7), 6, 0x0001'5858);
    disk.settle("/a.sav.bak", bank_bytes(1));
    for (const std::string& newer : {newer_format(), unknown_format, bank_bytes(7, 4)}) {
        disk.settle("/a.sav", newer);
        EXPECT_EQ(file.load_slot_bank().error().code, "newer-save");
        EXPECT_EQ(file.write(bank_of(2)).error().code, "newer-save");
        EXPECT_EQ(content("/a.sav"), newer);
        EXPECT_EQ(disk.list("/")->size(), 2U);
    }
}

TEST_F(Saving, AnAutosaveReadsNoOldSave) {
    disk.settle("/a.sav", bank_bytes(2));
    disk.settle("/a.sav.bak", bank_bytes(1));
    ASSERT_OK(file.load_slot_bank());
    disk.reads = 0;
    for (int generation = 3; generation < 6; ++generation)
        ASSERT_OK(file.write(bank_of(generation)));
    EXPECT_EQ(disk.reads, 0U);
}

TEST_F(Saving, ASoundSaveThatCannotBeLoadedIsNotCalledDamaged) {
    disk.settle("/a.sav", bank_bytes(2));
    disk.settle("/a.sav.bak", bank_bytes(1));
    EXPECT_EQ(file.load_level_archive().error().message,
              "this is a slot bank, not a level archive");
    SaveFile small("/a.sav", {.files = &disk, .max_memory = 100});
    EXPECT_EQ(small.load_slot_bank().error().code, "too-large");
    EXPECT_EQ(small.write(bank_of(3)).error().code, "too-large");
    for (std::size_t call = 0;; ++call) {
        TestAllocator memory{call};
        SaveFile starved("/a.sav", {.files = &disk, .allocator = memory.allocator()});
        const auto loaded = starved.load_slot_bank();
        EXPECT_TRUE(loaded ? loaded->save.get(0) == 2 : loaded.error().code == "out-of-memory");
        if (!memory.has_failed()) break;
    }
}

TEST_F(Saving, ACalculatorFileIsAnotherFormatAndNotDamage) {
    ASSERT_OK(file.write_bytes(*mexp::write_variable({"NOTES", "abc"})));
    EXPECT_EQ(file.load_slot_bank().error().code, "wrong-save-format");
    EXPECT_EQ(file.load_level_archive().error().message,
              "this is a .8xv file, not a level archive");
}

TEST_F(Saving, TakesEveryFormatAsBytesButNoJunk) {
    const std::string variable = *mexp::write_variable({"NOTES", "abc"});
    for (const std::string& bytes : {variable, save_fixture("scene_state_v1.sav")}) {
        ASSERT_OK(file.write_bytes(bytes));
        EXPECT_EQ(file.load_bytes()->save.view(), bytes);
    }
    EXPECT_FALSE(file.write_bytes(variable.substr(0, 70)));
    EXPECT_EQ(file.write_bytes(bank_bytes(1, 4)).error().code, "newer-save");
    disk.settle("/a.sav", variable.substr(0, 70));
    EXPECT_EQ(file.load_bytes()->save.view(), variable);
}

TEST(SavingToDisk, RemovesOnlyItsOwnOldTemporaryFiles) {
    const TempFolder folder;
    const std::string old = folder / ".a.sav.0123456789abcdef.tmp";
    const std::string recent = folder / ".a.sav.fedcba9876543210.tmp";
    const std::string foreign = folder / ".b.sav.0123456789abcdef.tmp";
    for (const std::string& name : {old, recent, foreign}) write_file(name, "");
    const auto yesterday = std::filesystem::last_write_time(old) - std::chrono::hours(24);
    for (const std::string& name : {old, foreign})
        std::filesystem::last_write_time(name, yesterday);
    ASSERT_OK(SaveFile(folder / "a.sav").write(bank_of(1)));
    EXPECT_FALSE(std::filesystem::exists(old));
    EXPECT_TRUE(std::filesystem::exists(recent));
    EXPECT_TRUE(std::filesystem::exists(foreign));
}

#ifndef _WIN32
TEST(SavingToDisk, NeverWaitsOnAPipe) {
    const TempFolder folder;
    ASSERT_EQ(mkfifo((folder / "a.sav").c_str(), 0600), 0);
    SaveFile piped(folder / "a.sav");
    EXPECT_EQ(piped.load_slot_bank().error().code, "io-not-a-file");
    EXPECT_EQ(piped.write(bank_of(1)).error().code, "io-not-a-file");

    ASSERT_EQ(mkfifo((folder / "b.sav.bak").c_str(), 0600), 0);
    SaveFile file(folder / "b.sav");
    EXPECT_EQ(file.load_slot_bank().error().code, "io-not-a-file");
    ASSERT_OK(file.write(bank_of(1)));
    EXPECT_EQ(saved_generation(native_file_system(), folder / "b.sav"), 1);
    ASSERT_OK(file.write(bank_of(2)));
    EXPECT_EQ(saved_generation(native_file_system(), folder / "b.sav.bak"), 1);
    EXPECT_TRUE(std::filesystem::is_fifo(folder / "b.sav.bak.unread"));
}

// Before the first rename, it lets another writer run until that is done or asks for a lock that
// the first one holds.
class InterruptedDisk : public ForwardingFileSystem {
public:
    explicit InterruptedDisk(std::string path)
        : ForwardingFileSystem(native_file_system()), path_(std::move(path)) {}

    std::unique_ptr<FileLock> lock_file(std::string_view path) override {
        if (std::this_thread::get_id() == first_thread_) {
            is_locked_ = true;
        } else if (is_locked_) {
            let_first_go_on();
        }
        return ForwardingFileSystem::lock_file(path);
    }
    Result<> rename(std::string_view from, std::string_view to) override {
        if (!has_interrupted_.exchange(true)) {
            other_writer = std::async(std::launch::async, [this] {
                Result<> written = SaveFile(path_, {.files = this}).write(bank_of(2));
                let_first_go_on();
                return written;
            });
            may_go_on_.get_future().wait();
        }
        return ForwardingFileSystem::rename(from, to);
    }

    std::future<Result<>> other_writer;

private:
    void let_first_go_on() {
        std::call_once(once_, [this] { may_go_on_.set_value(); });
    }

    std::string path_;
    std::thread::id first_thread_ = std::this_thread::get_id();
    bool is_locked_ = false;
    std::atomic<bool> has_interrupted_ = false;
    std::once_flag once_;
    std::promise<void> may_go_on_;
};

TEST(SavingToDisk, ASecondWriterWaitsAndIsNeverTakenForTheDamagedFile) {
    const TempFolder folder;
    write_file(folder / "a.sav", "junk");
    InterruptedDisk disk(folder / "a.sav");
    EXPECT_OK(SaveFile(folder / "a.sav", {.files = &disk}).write(bank_of(1)));
    EXPECT_OK(disk.other_writer.get());
    EXPECT_EQ(read_file(folder / "a.sav.damaged"), "junk");
    EXPECT_EQ(saved_generation(native_file_system(), folder / "a.sav.bak"), 1);
    EXPECT_EQ(saved_generation(native_file_system(), folder / "a.sav"), 2);
}

TEST(SavingToDisk, FollowsALinkAndKeepsTheBackupBesideItsTarget) {
    const TempFolder folder;
    std::filesystem::create_directory(folder / "cloud");
    std::filesystem::create_symlink("cloud/a.sav", folder / "a.sav");
    SaveFile file(folder / "a.sav");
    ASSERT_OK(file.write(bank_of(1)));
    ASSERT_OK(file.write(bank_of(2)));
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "a.sav"));
    std::filesystem::remove(folder / "cloud/a.sav");
    EXPECT_EQ(saved_generation(native_file_system(), folder / "a.sav"), 1);
}
#endif

}  // namespace
}  // namespace rondo::test
