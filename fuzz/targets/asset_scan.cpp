// Any small project, scanned up to any step: the next scan ends with the same files as one that was
// never stopped, and after that there is nothing to change.
//
// The first byte is the step. Then come four bytes for each file, which say what is in it, which
// `.meta` it has and what two references to it say. The rest is `project.ron`.
#include <array>
#include <string>

#include "rondo/asset_scan.h"
#include "rondo/folders.h"
#include "rondo/memory_file_system.h"
#include "support/require.h"

namespace {

using namespace rondo;

constexpr std::array<const char*, 6> scanned_paths{"a.png",   "A.png",  "bb.png",
                                                   "d/c.png", "m.mold", "nn.mold"};
constexpr std::size_t choices_size = 1 + 4 * scanned_paths.size();
// Of the contents "0" and "1".
constexpr std::array<const char*, 2> content_hashes{"ce8f15881282a4001982e3a7bb241055",
                                                    "df3ce784d856334d65cd25028f98f158"};

std::string chosen_id(unsigned choice) {
    return choice % 5 == 0 ? "" : std::string(32, static_cast<char>('0' + choice % 5));
}

std::string chosen_reference(unsigned choice, const std::string& path) {
    if (choice < 128) return "";
    return "(id: \"" + chosen_id(choice) + "\", path: \"" + path + "\"), ";
}

void put_project(MemoryFileSystem& files, const std::uint8_t* choices, std::string_view project) {
    std::array<std::string, 2> lists;
    for (std::size_t i = 0; i < scanned_paths.size(); ++i, choices += 4) {
        const std::string path = scanned_paths[i];
        const std::string id = chosen_id(choices[1]);
        const bool exists = choices[0] % 4 != 0;
        lists[0] += chosen_reference(choices[2], path);
        lists[1] += chosen_reference(choices[3], path);
        if (path.ends_with(".mold")) {
            if (exists)
                FUZZ_REQUIRE(files.put(path, "(id: \"" + id + "\", x: [" + lists[1] + "])"));
            continue;
        }
        if (exists) FUZZ_REQUIRE(files.put(path, std::to_string(choices[0] % 4 - 1)));
        if (id.empty()) continue;
        FUZZ_REQUIRE(files.put(path + ".meta", "(version: 1, id: \"" + id +
                                                   "\", hash: \"xxh3-128:" +
                                                   content_hashes[choices[1] / 128] + "\")"));
    }
    FUZZ_REQUIRE(files.put("a.level", "[" + lists[0] + "]"));
    FUZZ_REQUIRE(files.put("b.level", "[" + lists[1] + "]"));
    if (!project.empty()) FUZZ_REQUIRE(files.put("project.ron", project));
}

// Returns the number of changes planned.
std::size_t scan_up_to(FileSystem& files, std::size_t steps = SIZE_MAX) {
    const ScanOptions options{.update_cache = false, .threads = 1};
    Result<ScanPlan> made = plan_scan(files, "", options);
    FUZZ_REQUIRE_WITH(made || made.error().place.file == "project.ron", to_string(made.error()));
    ScanPlan plan = *std::move(made);
    const std::size_t planned = plan.changes.size();
    if (steps < planned) plan.changes.resize(steps);
    for (const Result<>& result : apply_scan(files, plan, options)) {
        FUZZ_REQUIRE_WITH(result, to_string(result.error()));
    }
    return planned;
}

std::string all_content(FileSystem& files) {
    std::string text;
    const Result<Walk> walk = walk_folder(files, "");
    for (const std::string& path : walk->files) {
        text += path + ": " + std::string(read_file(files, path)->view()) + "\n";
    }
    return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size < choices_size) return 0;
    MemoryFileSystem whole;
    MemoryFileSystem stopped;
    for (MemoryFileSystem* files : {&whole, &stopped}) {
        put_project(*files, data + 1, fuzz::as_text(data, size).substr(choices_size));
    }
    const std::string start = all_content(whole);
    const std::size_t planned = scan_up_to(whole);
    const std::string expected = all_content(whole);
    FUZZ_REQUIRE_WITH(scan_up_to(whole) == 0,
                      start + "\nonce:\n" + expected + "\ntwice:\n" + all_content(whole));
    scan_up_to(stopped, data[0] % (planned + 1));
    scan_up_to(stopped);
    FUZZ_REQUIRE_WITH(all_content(stopped) == expected,
                      start + "\nwhole:\n" + expected + "\nstopped:\n" + all_content(stopped));
    return 0;
}
