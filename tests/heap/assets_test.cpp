// Asset scans, when the standard heap is full.
#include "failing_heap.h"
#include "rondo/asset_index.h"
#include "rondo/asset_scan.h"
#include "rondo/folders.h"
#include "rondo/memory_file_system.h"
#include "rondo/settings_finder.h"

namespace rondo::test {
namespace {

// A scanned project in which one image has since moved, and another has an edited copy.
struct ChangedAssets {
    ChangedAssets() {
        static_cast<void>(scan());
        const std::string meta(read_file(files, "art/an original.png.meta")->view());
        static_cast<void>(files.put("copy.png", "edited"));
        static_cast<void>(files.put("copy.png.meta", meta));
        static_cast<void>(files.rename("art/before a move.png", "art/after a move.png"));
    }

    // Applies whatever was planned, also after errors, as the command does.
    Result<> scan() {
        const Result<ScanPlan> plan = plan_scan(files, "", {.update_cache = false, .threads = 1});
        if (!plan) return plan.error();
        // Returning a vector is all that apply_scan() may throw for.
        std::vector<Result<>> results;
        try {
            results = apply_scan(files, *plan, {.threads = 1});
        } catch (const std::bad_alloc&) {
            return out_of_memory();
        }
        for (const Result<>& result : results) {
            if (!result) return result;
        }
        for (const Diagnostic& problem : plan->diagnostics) {
            if (problem.severity == Severity::error) return problem;
        }
        return {};
    }

    std::string describe() {
        std::string text;
        for (const char* path : {"a.level", "copy.png.meta", "art/an original.png.meta",
                                 "art/after a move.png.meta", "art/before a move.png.meta"}) {
            text += read_file(files, path)->view();
        }
        return text + std::to_string(settings.format_of("a.level")->width);
    }

    MemoryFileSystem files{{"project.ron", "(version: 1)"},
                           {"rondo.ron", R"((version: 1, format: (width: 120)))"},
                           {"a.level", R"((version: 1, pieces: [(id: "1", type: "t", props: (
                               a: (id: "", path: "art/an original.png"),
                               b: (id: "", path: "art/before a move.png")))]))"},
                           {"art/an original.png", "one"},
                           {"art/before a move.png", "two"}};
    SettingsFinder settings{files};
};

TEST(FullHeap, IndexingAssets) {
    EXPECT_SURVIVES(ChangedAssets, AssetIndex::from_project(it.files, ""));
    EXPECT_SURVIVES(ChangedAssets, it.settings.format_of("a.level"));
}

TEST(FullHeap, TheNextScanFinishesAnInterruptedOne) { EXPECT_SURVIVES(ChangedAssets, it.scan()); }

}  // namespace
}  // namespace rondo::test
