// Whatever stops a save half way, the whole old one or the whole new one is left.
#ifndef _WIN32
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <atomic>
#include <chrono>
#include <thread>

#include "faulty_disk.h"
#include "samples.h"

namespace rondo::test {
namespace {

const std::string fault_path = "/game/saves/one.sav";
constexpr int new_generation = 9;

// What is on the disk before the save, and the generation that it loads as.
struct Start {
    std::string name;
    std::string primary;
    std::string backup;
    int generation;

    void lay_out(FaultyDisk& disk) const {
        if (!primary.empty()) disk.settle(fault_path, primary);
        if (!backup.empty()) disk.settle(fault_path + ".bak", backup);
    }
};

std::vector<Start> every_start() {
    return {{"nothing", "", "", 0},
            {"a save", bank_bytes(2), "", 2},
            {"a save and a backup", bank_bytes(2), bank_bytes(1), 2},
            {"only a backup", "", bank_bytes(1), 1},
            {"a damaged save", "junk", bank_bytes(1), 1},
            {"a damaged backup", bank_bytes(2), "junk", 2}};
}

Result<> save_new_generation(FaultyDisk& disk) {
    return SaveFile(fault_path, {.files = &disk}).write(bank_of(new_generation));
}

bool is_whole(int generation, const Start& start, bool was_saved) {
    return generation == new_generation || (!was_saved && generation == start.generation);
}

bool survives_the_cut(const FaultyDisk& disk, const Start& start, bool was_saved) {
    for (unsigned arrived = 0; arrived < disk.outcomes(); ++arrived) {
        for (const Unsynced fate :
             {Unsynced::kept, Unsynced::dropped, Unsynced::halved, Unsynced::garbled}) {
            MemoryFileSystem survivor;
            disk.recover_into(survivor, arrived, fate);
            if (!is_whole(saved_generation(survivor, fault_path), start, was_saved)) return false;
        }
    }
    return true;
}

// Cuts the power before each call in turn, and once more just after the save has returned.
bool survives_every_power_cut(const Start& start, bool file_sync = true, bool folder_sync = true) {
    for (std::size_t call = 0;; ++call) {
        FaultyDisk disk;
        start.lay_out(disk);
        disk.fail_at = call;
        disk.stays_failed = true;
        disk.ignores_file_sync = !file_sync;
        disk.ignores_folder_sync = !folder_sync;
        const bool was_saved = save_new_generation(disk).ok();
        if (!survives_the_cut(disk, start, was_saved)) return false;
        if (!disk.has_failed()) return was_saved;
    }
}

TEST(SaveFaults, APowerCutAtAnyStepLeavesAWholeSave) {
    for (const Start& start : every_start()) {
        EXPECT_TRUE(survives_every_power_cut(start)) << start.name;
    }
}

TEST(SaveFaults, APowerCutWhileRemovingNeverBringsAnOlderSaveBack) {
    for (const Start& start : every_start()) {
        for (std::size_t call = 0;; ++call) {
            FaultyDisk disk;
            start.lay_out(disk);
            disk.fail_at = call;
            disk.stays_failed = true;
            SaveFile file(fault_path, {.files = &disk});
            const bool is_removed = file.remove().ok();
            for (unsigned arrived = 0; arrived < disk.outcomes(); ++arrived) {
                MemoryFileSystem survivor;
                disk.recover_into(survivor, arrived, Unsynced::dropped);
                const auto loaded = SaveFile(fault_path, {.files = &survivor}).load_slot_bank();
                EXPECT_TRUE(is_removed ? loaded.error().code == "no-save"
                                       : !loaded || saved_generation(survivor, fault_path) ==
                                                        start.generation)
                    << start.name << ", call " << call;
            }
            if (disk.has_failed()) continue;
            EXPECT_TRUE(is_removed) << start.name;
            break;
        }
    }
}

TEST(SaveFaults, WithoutEitherSyncAPowerCutLosesTheSave) {
    const Start start = every_start()[2];
    EXPECT_FALSE(survives_every_power_cut(start, false, true));
    EXPECT_FALSE(survives_every_power_cut(start, true, false));
}

TEST(SaveFaults, AnyOneFailedCallLeavesAWholeSaveAndTheNextTryWorks) {
    for (const Start& start : every_start()) {
        for (std::size_t call = 0;; ++call) {
            SCOPED_TRACE(start.name + ", call " + std::to_string(call));
            FaultyDisk disk;
            start.lay_out(disk);
            disk.fail_at = call;
            SaveFile file(fault_path, {.files = &disk});
            const Result<> saved = file.write(bank_of(new_generation));
            if (!disk.has_failed()) break;
            EXPECT_TRUE(saved || saved.error().place.file == fault_path);
            EXPECT_TRUE(is_whole(saved_generation(disk, fault_path), start, saved.ok()));
            for (const FolderEntry& entry : *disk.list(path::parent(fault_path))) {
                EXPECT_FALSE(entry.name.ends_with(".tmp"));
            }
            EXPECT_OK(file.write(bank_of(10)));
            EXPECT_EQ(saved_generation(disk, fault_path), 10);
        }
    }
}

TEST(SaveFaults, AFailedCallWhileLoadingIsNeverTakenForDamageOrForNoSave) {
    for (std::size_t call = 0;; ++call) {
        FaultyDisk disk;
        every_start()[2].lay_out(disk);
        disk.fail_at = call;
        const auto loaded = SaveFile(fault_path, {.files = &disk}).load_slot_bank();
        EXPECT_TRUE(loaded ? loaded->save.get(0) == 2 : loaded.error().code == "io-failed");
        if (!disk.has_failed()) break;
    }
}

TEST(SaveFaults, AFullDiskKeepsTheSaveAndItsBackup) {
    for (std::size_t room = 0; room < bank_bytes(0).size(); room += 7) {
        FaultyDisk disk;
        every_start()[2].lay_out(disk);
        disk.free_space = room;
        EXPECT_EQ(save_new_generation(disk).error().code, "io-full");
        EXPECT_EQ(saved_generation(disk, fault_path), 2);
        EXPECT_EQ(saved_generation(disk, fault_path + ".bak"), 1);
    }
}

TEST(SaveFaults, ShortWritesAreContinued) {
    LevelArchive archive;
    for (const std::size_t size : {10U, 40'000U, 0U, 20'000U, 20'000U, 5U}) {
        ASSERT_OK(archive.store(std::to_string(archive.size()), std::string(size, 'x'), 0));
    }
    FaultyDisk disk;
    disk.longest_write = 77;
    ASSERT_OK(SaveFile(fault_path, {.files = &disk}).write(archive));
    EXPECT_TRUE(rondo::read_file(disk, fault_path)->view() == archive.to_bytes()->view());
}

TEST(SaveFaults, TwoWritersNeverLeaveAMixedFile) {
    const TempFolder folder;
    const std::string name = folder / "one.sav";
    ASSERT_OK(SaveFile(name).write(bank_of(1)));
    std::atomic<int> writing = 2;
    const auto write = [&](int generation) {
        SaveFile file(name);
        const SlotBank bank = bank_of(generation, 1000U * static_cast<unsigned>(generation));
        for (int i = 0; i < 25; ++i) EXPECT_OK(file.write(bank));
        --writing;
    };
    std::thread first(write, 2);
    std::thread second(write, 3);
    while (writing != 0) EXPECT_GT(saved_generation(native_file_system(), name), 0);
    first.join();
    second.join();
    EXPECT_GT(saved_generation(native_file_system(), name), 1);
    EXPECT_GT(saved_generation(native_file_system(), name + ".bak"), 1);
    EXPECT_EQ(native_file_system().list(folder.path())->size(), 2U);
}

#ifndef _WIN32

// Sends a byte down the pipe after each save that has returned.
[[noreturn]] void save_until_killed(const std::string& name, int generation, int pipe) {
    SaveFile file(name);
    while (file.write(bank_of(++generation, 4096)) && ::write(pipe, "+", 1) == 1) {
    }
    ::_exit(1);
}

TEST(SaveFaults, AProcessKilledInASaveLoopLeavesItsLastSave) {
    const TempFolder folder;
    const std::string name = folder / "one.sav";
    int generation = 0;
    for (int round = 0; round < 25; ++round) {
        int ends[2];
        ASSERT_EQ(::pipe(ends), 0);
        const pid_t child = ::fork();
        ASSERT_GE(child, 0);
        if (child == 0) save_until_killed(name, generation, ends[1]);
        ::close(ends[1]);

        char byte = 0;
        const auto has_saved = [&] { return ::read(ends[0], &byte, 1) == 1; };
        if (has_saved()) ++generation;
        std::this_thread::sleep_for(std::chrono::microseconds(round * 230));
        ::kill(child, SIGKILL);
        int status = 0;
        ::waitpid(child, &status, 0);
        while (has_saved()) ++generation;
        ::close(ends[0]);

        ASSERT_TRUE(WIFSIGNALED(status));
        const int found = saved_generation(native_file_system(), name);
        ASSERT_TRUE(found == generation || found == generation + 1) << found << " " << generation;
        generation = found;
    }
}

#endif

}  // namespace
}  // namespace rondo::test
