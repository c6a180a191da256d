// What is new in rondo::save.
#include <rondo/memory_file_system.h>
#include <rondo/save_file.h>
#include <rondo/slot_bank.h>

#include "check.h"

namespace compat {

CASE(save_file_is_removed) {
    rondo::MemoryFileSystem files;
    rondo::SaveFile save("a.sav", {.files = &files});
    CHECK(save.write(*rondo::SlotBank::create()));
    CHECK(files.stat("a.sav").ok() && save.remove() && !files.stat("a.sav"));
}

}  // namespace compat
