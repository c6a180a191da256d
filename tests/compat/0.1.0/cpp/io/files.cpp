// Paths, files, folders and file systems.
#include <cstdio>
#include <utility>

#include <rondo/file_system.h>
#include <rondo/files.h>
#include <rondo/folders.h>
#include <rondo/memory_file_system.h>
#include <rondo/path.h>

#include "check.h"
#include "engine_files.h"

namespace compat {

CASE(paths_are_text) {
    namespace path = rondo::path;
    CHECK(path::is_absolute("/a") && !path::is_absolute("a"));
    CHECK(path::name("a/b.png") == "b.png" && path::parent("a/b") == "a");
    CHECK(path::extension("a/b.png.meta") == ".meta" && path::extension(".gitignore").empty());
    CHECK(path::join("a", "b") == "a/b" && path::join({}, "b") == "b");
    CHECK(path::normalise("a//./b/../c/") == "a/c");
    CHECK(path::inside("a", "a/b/c") == "b/c" && !path::inside("a", "b"));
}

CASE(file_errors_keep_their_codes) {
    using rondo::FileError;
    const std::pair<FileError, const char*> errors[] = {
        {FileError::not_found, "io-not-found"},     {FileError::exists, "io-exists"},
        {FileError::denied, "io-denied"},           {FileError::full, "io-full"},
        {FileError::not_a_file, "io-not-a-file"},   {FileError::not_a_folder, "io-not-a-folder"},
        {FileError::link_loop, "io-link-loop"},     {FileError::bad_path, "io-bad-path"},
        {FileError::unsupported, "io-unsupported"}, {FileError::failed, "io-failed"},
    };
    for (const auto& [error, code] : errors) {
        const rondo::Diagnostic diagnostic = rondo::file_error(error, "a");
        CHECK(has_code(diagnostic, code) && rondo::is_error(diagnostic, error));
    }
    const rondo::Diagnostic mine = rondo::file_error(FileError::denied, "a", "my message");
    CHECK(mine.place.file == "a" && contains(mine.message, "my message"));
    CHECK(!rondo::is_error(mine, FileError::full));
}

CASE(native_files_are_replaced_and_read) {
    rondo::FileSystem& files = rondo::native_file_system();
    const std::string path = scratch_path("a/b.ron");
    REQUIRE(rondo::make_folders(files, scratch_path("a")));
    CHECK(rondo::replace_file(files, path, "[0]"));
    CHECK(rondo::replace_file(files, path, "[1]", rondo::ReplaceOptions{.sync = false}));
    CHECK(rondo::read_file(files, path)->view() == "[1]");
    CHECK(rondo::load_document(path)->file() == path);
    CHECK(rondo::load_document(path, {.file = "other"})->file() == "other");

    Heap heap;
    const rondo::ReadOptions options{.allocator = heap.allocator(), .max_size = 3, .map = true};
    CHECK(rondo::read_file(files, path, options)->view() == "[1]");
    CHECK(fails_with(rondo::read_file(files, path, {.max_size = 2}), "too-large"));
    CHECK(fails_with(rondo::read_file(files, scratch_path("none"), {}), "io-not-found"));
    CHECK(files.remove(path));
}

CASE(standard_input_is_read) {
    // Only on POSIX does reopening `stdin` also change the process's standard input.
#if defined(_WIN32) || defined(__EMSCRIPTEN__)
    constexpr bool can_redirect = false;
#else
    constexpr bool can_redirect = true;
#endif
    if (!can_redirect) return;
    REQUIRE(std::freopen(fixture_path("manifest.ron").c_str(), "rb", stdin) != nullptr);
    CHECK(rondo::read_standard_input()->view() == fixture("manifest.ron"));
    REQUIRE(std::freopen(fixture_path("manifest.ron").c_str(), "rb", stdin) != nullptr);
    CHECK(fails_with(rondo::read_standard_input({.max_size = 1}), "too-large"));
}

CASE(text_keeps_its_encoding) {
    using rondo::Encoding;
    const std::string_view little(
        "\xFF\xFE"
        "1\0",
        4);
    const std::string_view big(
        "\xFE\xFF\0"
        "2",
        4);
    rondo::MemoryFileSystem files{{"little.ron", little}};
    const rondo::Result<rondo::TextFile> file = rondo::read_text(files, "little.ron");
    CHECK(file->text.view() == "1" && file->encoding == Encoding::utf16_le);
    CHECK(rondo::replace_text(files, "big.ron", "1", Encoding::utf16_be));
    CHECK(rondo::replace_text(files, "big.ron", "2", Encoding::utf16_be, {}));
    CHECK(rondo::read_file(files, "big.ron")->view() == big);
    CHECK(rondo::read_text(files, "big.ron", {})->text.view() == "2");

    Encoding encoding = Encoding::utf8;
    CHECK(rondo::load_document(files, "little.ron")->text() == "1");
    CHECK(rondo::load_document(files, "big.ron", {}, &encoding) && encoding == Encoding::utf16_be);

    CHECK(rondo::decode_text(rondo::Buffer::borrow(big))->text.view() == "2");
    CHECK(rondo::decode_text(rondo::Buffer::borrow("3"), "a.ron", {})->encoding == Encoding::utf8);
    CHECK(rondo::encode_text("1", Encoding::utf16_le)->view() == little);
    CHECK(rondo::encode_text("\xFF", Encoding::utf16_le, "a.ron", {}).error().place.file ==
          "a.ron");
}

CASE(folders_are_listed_and_walked) {
    rondo::MemoryFileSystem files{{"r/b.ron", ""}, {"r/.hidden", ""}, {"r/skip/c.ron", ""}};
    CHECK(files.put("r/a/d.ron", "1"));
    const auto entries = rondo::list_folder(files, "r");
    REQUIRE(entries->size() == 4);
    const rondo::FolderEntry folder{.name = "a", .kind = rondo::FileKind::folder, .is_link = false};
    CHECK((*entries)[1].name == folder.name && (*entries)[1].kind == folder.kind);
    CHECK((*entries)[2].kind == rondo::FileKind::file && !(*entries)[2].is_link);

    using Paths = std::vector<std::string>;
    const rondo::Result<rondo::Walk> walk = rondo::walk_folder(files, "r");
    CHECK(walk->files == Paths{"a/d.ron", "b.ron", "skip/c.ron"} && walk->problems.empty());
    const auto accept = [](std::string_view path, rondo::FileKind kind) {
        return path != "skip" && kind != rondo::FileKind::other;
    };
    CHECK(
        rondo::walk_folder(
            files, "r", rondo::WalkOptions{.hidden = true, .follow_links = false, .accept = accept})
            ->files == Paths{".hidden", "a/d.ron", "b.ron"});
    CHECK(fails_with(rondo::walk_folder(files, "none", {}), "io-not-found"));
}

CASE(each_step_of_a_write_is_forwarded) {
    rondo::MemoryFileSystem memory;
    rondo::ForwardingFileSystem files(static_cast<rondo::FileSystem&>(memory));
    CHECK(files.make_folder("d") && fails_with(files.make_folder("d"), "io-exists"));
    const auto writer = files.create("d/new", {});
    REQUIRE(writer);
    CHECK(*(*writer)->write("a") == 1 && (*writer)->sync() && (*writer)->close());
    CHECK(files.rename("d/new", "d/a") && files.sync_folder("d"));
    CHECK(files.read("d/a", {})->view() == "a" && files.list("d")->size() == 1);
    CHECK(*files.real_path("d/../d/a") == "/d/a");

    const rondo::FileInfo info = *files.stat("d/a");
    const rondo::FileIdentity identity{.device = info.identity.device,
                                       .index = info.identity.index};
    CHECK(identity == memory.stat("/d/a")->identity && info == *memory.stat("/d/a"));
    const rondo::FileInfo by_name{.kind = rondo::FileKind::file,
                                  .size = 1,
                                  .modified = info.modified,
                                  .changed = info.changed,
                                  .identity = identity};
    CHECK(info.kind == by_name.kind && info.size == by_name.size && info.modified > 0);

    char bytes[4] = {};
    CHECK(*(*files.open("d/a"))->read(bytes) == 1 && bytes[0] == 'a');
    CHECK(files.remove("d/a") && !memory.stat("d/a"));
}

CASE(a_file_system_needs_only_read) {
    ReadOnlyPack pack({{"a.ron", "[1]"}, {"b.ron", "[2]"}});
    rondo::FileSystem& files = pack;
    char bytes[4] = {};
    CHECK(rondo::load_document(files, "a.ron")->text() == "[1]" && files.stat("a.ron")->size == 3);
    CHECK(*(*files.open("b.ron"))->read(bytes) == 3 && files.real_path("a.ron"));
    CHECK(!files.list("") && !files.create("c", "") && !files.rename("a.ron", "c"));
    CHECK(!files.remove("a.ron") && !files.make_folder("d") && !files.sync_folder(""));
    CHECK(fails_with(rondo::replace_file(files, "a.ron", ""), "io-unsupported"));
}

CASE(a_derived_file_system_sees_the_calls) {
    struct Denying : rondo::MemoryFileSystem {
        using MemoryFileSystem::MemoryFileSystem;
        rondo::Result<> rename(std::string_view from, std::string_view) override {
            return rondo::file_error(rondo::FileError::denied, from);
        }
    };
    Denying denying{{"a", "old"}};
    CHECK(fails_with(rondo::replace_file(denying, "a", "new"), "io-denied"));
    CHECK(rondo::read_file(denying, "a")->view() == "old");

    on_each_mount([](rondo::FileSystem& files) {
        CHECK(rondo::make_folders(files, "a/b"));
        CHECK(rondo::replace_file(files, "a/b/c", "first version"));
        CHECK(rondo::replace_file(files, "a/b/c", "second version"));
        CHECK(rondo::read_file(files, "a/b/c")->view() == "second version");
        CHECK(rondo::walk_folder(files, "a")->files == std::vector<std::string>{"b/c"});
    });
}

}  // namespace compat
