// Any two files as a save and its backup: loading takes the first that is sound and changes
// neither, and writing gives the new save or, over a newer one, changes nothing.
//
// For each file, two bits of the first byte say whether it exists and whether its header is
// repaired. Then come the files, with `$$` between them.
#include "rondo/save_file.h"

#include "rondo/files.h"
#include "rondo/memory_file_system.h"
#include "support/saves.h"

namespace {

using namespace rondo;

std::string stored_at(FileSystem& files, std::string_view path) {
    return std::string(read_file(files, path)->view());
}

void put_save(MemoryFileSystem& files, std::string_view path, std::string bytes, unsigned choice) {
    if ((choice & 2) != 0) bytes = fuzz::with_sound_header(std::move(bytes), "SB");
    if ((choice & 1) != 0) FUZZ_REQUIRE(files.put(path, bytes));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const std::string input(fuzz::as_text(data + 1, size - 1));
    const std::size_t middle = input.find("$$");
    MemoryFileSystem files;
    put_save(files, "a.sav", input.substr(0, middle), data[0]);
    put_save(files, "a.sav.bak", middle == input.npos ? "" : input.substr(middle + 2),
             data[0] >> 2U);
    const std::string save = stored_at(files, "a.sav");
    const std::string backup = stored_at(files, "a.sav.bak");

    SaveFile file("a.sav", {.files = &files, .game_version = 7});
    const Result<Loaded<SlotBank>> loaded = file.load_slot_bank();
    FUZZ_REQUIRE(stored_at(files, "a.sav") == save && stored_at(files, "a.sav.bak") == backup);
    const bool is_sound = SlotBank::from_bytes(save) && read_save_header(save)->game_version <= 7;
    FUZZ_REQUIRE(is_sound == (loaded && !loaded->from_backup));
    if (loaded) {
        FUZZ_REQUIRE(loaded->save.to_bytes(loaded->game_version)->view() ==
                     (is_sound ? save : backup));
    }

    SlotBank bank = *SlotBank::create(1);
    bank.set(0, 42);
    if (const Result<> written = file.write(bank); !written) {
        FUZZ_REQUIRE(written.error().code == "newer-save" && loaded.error().code == "newer-save");
        FUZZ_REQUIRE(stored_at(files, "a.sav") == save && stored_at(files, "a.sav.bak") == backup);
        return 0;
    }
    FUZZ_REQUIRE(file.load_slot_bank()->save.get(0) == 42);
    FUZZ_REQUIRE(stored_at(files, "a.sav.bak") == save ||
                 stored_at(files, "a.sav.damaged") == save);
    return 0;
}
