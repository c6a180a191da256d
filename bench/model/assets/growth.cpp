// Plans of scans against themselves: ten times the files cost ten times as much, whatever is in
// them.
#include <map>
#include <memory>

#include "harness/rows.h"
#include "harness/system.h"
#include "rondo/asset_scan.h"
#include "rondo/memory_file_system.h"

namespace rondo::bench {
namespace {

using ScannedFiles = std::map<std::string, std::string>;
// Adds the files of the `n`th asset, and returns a reference to it.
using AddAsset = std::string (*)(ScannedFiles& files, const std::string& n);

// Of the content "0".
std::string meta_with_id(const std::string& n) {
    return "(version: 1, id: \"" + std::string(32 - n.size(), 'a') + n +
           "\", hash: \"xxh3-128:ce8f15881282a4001982e3a7bb241055\")";
}

std::string reference_with_id(const std::string& n, const std::string& path) {
    return "(id: \"" + std::string(32 - n.size(), 'a') + n + "\", path: \"" + path + "\")";
}

std::string moved_without_meta(ScannedFiles& files, const std::string& n) {
    files["a/" + n + ".png.meta"] = meta_with_id(n);
    files["b/" + n + ".png"] = "0";
    return reference_with_id(n, "a/" + n + ".png");
}

std::string renamed_without_meta(ScannedFiles& files, const std::string& n) {
    files["a/" + n + ".png.meta"] = meta_with_id(n);
    files["a/new_" + n + ".png"] = "0";
    return reference_with_id(n, "a/" + n + ".png");
}

std::string edited_copy(ScannedFiles& files, const std::string& n) {
    files[n + ".png.meta"] = meta_with_id("1");
    files[n + ".png"] = n;
    return reference_with_id("1", n + ".png");
}

std::string disagreeing_reference(ScannedFiles& files, const std::string& n) {
    files["a.png"] = "0";
    return reference_with_id(n, "a.png");
}

std::string missing_asset(ScannedFiles& /*files*/, const std::string& n) {
    return reference_with_id(n, "gone.png");
}

ScannedFiles project_of(std::size_t count, AddAsset add) {
    ScannedFiles files;
    std::string level = "(version: 1, images: [";
    for (std::size_t n = 1; n <= count; ++n) level += add(files, std::to_string(n)) + ", ";
    files["a.level"] = level + "])";
    return files;
}

// The files are in memory, so that the disk's own costs do not hide the scan's.
Side time_to_plan(std::string name, std::size_t count, AddAsset add) {
    return timed(std::move(name), [count, add] {
        auto files = std::make_shared<MemoryFileSystem>();
        for (const auto& [path, content] : project_of(count, add)) must(files->put(path, content));
        return [files] {
            const ScanPlan plan =
                must(plan_scan(*files, "", {.update_cache = false, .threads = 1}));
            require(!plan.changes.empty() || !plan.diagnostics.empty(), "the scan found nothing");
        };
    });
}

void add_tenfold_plan(Rows& rows, const std::string& name, AddAsset add) {
    // Sorting and looking up paths add a logarithm.
    rows.add("ten times the " + name, time_to_plan("20,000", 20'000, add),
             time_to_plan("2,000", 2'000, add), at_most(15));
}

#ifdef RONDO_COMMAND
// The peak of the whole process.
Side memory_to_plan(std::string name, std::size_t count, AddAsset add) {
    return bytes(std::move(name), [count, add] {
        const TempFolder folder;
        for (const auto& [path, content] : project_of(count, add))
            write_file(folder / path, content);
        return peak_memory_of({RONDO_COMMAND, "assets", "scan", "--dry-run", folder.path()});
    });
}
#endif

}  // namespace

RONDO_BENCH_ROWS(assets, add_scan_growth_rows) {
    add_tenfold_plan(rows, "equal files moved without their .meta", moved_without_meta);
    add_tenfold_plan(rows, "equal files renamed without their .meta", renamed_without_meta);
    add_tenfold_plan(rows, "edited copies with one ID", edited_copy);
    add_tenfold_plan(rows, "IDs in the references to one file", disagreeing_reference);
    add_tenfold_plan(rows, "warnings on one line", missing_asset);
#ifdef RONDO_COMMAND
    rows.add("ten times the equal files moved, peak memory",
             memory_to_plan("20,000", 20'000, moved_without_meta),
             memory_to_plan("2,000", 2'000, moved_without_meta), at_most(12));
#endif
}

}  // namespace rondo::bench
