// What is new in rondo::io.
#include <atomic>
#include <memory>

#include <rondo/files.h>
#include <rondo/folders.h>
#include <rondo/glob.h>
#include <rondo/memory_file_system.h>
#include <rondo/threads.h>
#include <rondo/write_schemas.h>

#include "check.h"

namespace compat {

struct Volume {
    float level = 1;
};
RONDO_STRUCT(Volume, level);

class LockingFiles : public rondo::ForwardingFileSystem {
public:
    using ForwardingFileSystem::ForwardingFileSystem;

    std::unique_ptr<rondo::FileLock> lock_file(std::string_view) override {
        ++locks;
        return std::make_unique<rondo::FileLock>();
    }

    int locks = 0;
};

CASE(file_update_notices_other_writers) {
    rondo::MemoryFileSystem memory{{"a.ron", "1"}};
    LockingFiles files(memory);
    auto update = rondo::FileUpdate::begin(files, "a.ron", {.only_regular = true});
    REQUIRE(update);
    CHECK(files.locks == 1 && update->exists() && update->bytes() == "1");
    CHECK(update->text()->text.view() == "1");
    CHECK(update->commit_text("2", {.follow_link = false}));

    update = rondo::FileUpdate::begin(files, "a.ron");
    CHECK(update->bytes() == "2" && rondo::replace_file(memory, "a.ron", "33"));
    CHECK(fails_with(update->commit_bytes("4"), "io-changed"));
    CHECK(rondo::walk_folder(files, "", {.stay_inside = true})->files.size() == 1);
}

CASE(globs_match_paths) {
    rondo::Globs globs = *rondo::Globs::read(parsed(R"(["*.tmp"])").root());
    globs.add("/build/");
    CHECK(globs.matches("a/b.tmp") && globs.matches("build", true) && !globs.matches("build/a"));
    CHECK(globs.covers("build/a") && !globs.covers("a/build", true));
    CHECK(fails_with(rondo::Globs::read(parsed("1").root()), "bad-ignore"));
}

CASE(work_runs_on_threads) {
    std::atomic<int> first_threads = 0;
    CHECK(rondo::run_on_threads(2, 8, [&](std::size_t thread) { first_threads += thread == 0; }));
    CHECK(first_threads == 1);
}

CASE(schemas_are_written_to_a_folder) {
    rondo::MemoryFileSystem files;
    CHECK(rondo::write_schemas<Volume>(files, "schemas", "game"));
    CHECK(rondo::read_file(files, "schemas/game/Volume.schema.ron"));
}

}  // namespace compat
