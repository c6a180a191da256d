// Gives assets their IDs, and keeps those with their files as the files move.
//
//     rondo::FileSystem& files = rondo::native_file_system();
//     rondo::Result<rondo::ScanPlan> plan = rondo::plan_scan(files, "game");
//     for (const rondo::Result<>& result : rondo::apply_scan(files, *plan)) { ... }
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/file_system.h"

namespace rondo {

// The options of plan_scan() and apply_scan().
struct ScanOptions {
    // If not empty, the plan ends by writing the ID-to-path table to this file, which is then no
    // asset. A scan that meets an error leaves it out, since the table would have gaps.
    std::string_view manifest{};
    // Whether planning may write the cache in `.rondo/`. It writes nothing else.
    bool update_cache = true;
    // The number of threads, or 0 for one on each core. With 1, no thread is started.
    std::size_t threads = 0;
    // Reports progress, on the caller's thread. Each stage counts from 0.
    std::function<void(std::string_view stage, std::size_t done, std::size_t total)> on_progress{};
    // Whether to create `.meta` files even in a folder that has no Rondo project and looks like
    // another engine's. That engine's own `.meta` files are never overwritten.
    bool force = false;
};

namespace detail {
struct FileEdit {
    std::string file{};
    std::string moved_from{};
    std::optional<std::string> before{};  // no value for a file that must not exist yet
    std::string after{};
    // Whether the edit must wait until all references are rewritten: it removes the old ID or path
    // by which a later scan could still correct them.
    bool needs_references = false;
};
}  // namespace detail

// One atomic step of a scan, on one file.
struct AssetChange {
    // In the order in which they are applied.
    enum class Action : std::uint8_t {
        update_references,
        move_meta,
        create_meta,
        update_meta,
        set_mold_id,
        write_manifest,
    };

    Action action = Action::update_references;
    std::string path{};        // from the project's root; the manifest's is as it was given
    std::string moved_from{};  // for move_meta
    detail::FileEdit edit{};   // not API
};

// What a scan would change, and what it has found.
struct ScanPlan {
    std::string root{};
    std::vector<AssetChange> changes{};  // by action, then by path
    // An error is about one file, which the plan leaves alone.
    std::vector<Diagnostic> diagnostics{};
    std::size_t asset_count = 0;
    std::size_t mold_count = 0;
    std::size_t hashed_count = 0;  // the assets that the cache did not know
};

// Plans a scan of the whole project that `folder` is in, or of `folder` if it is in none. It fails
// only if the root cannot be listed, or if a `project.ron` or `rondo.ron`, which say what to
// ignore, cannot be used.
RONDO_API Result<ScanPlan> plan_scan(FileSystem& files, std::string_view folder,
                                     const ScanOptions& options = {});

// Makes a plan's changes, and returns a result for each. A file that changed since the plan was
// made is left alone. Wherever this fails or is killed, no ID is lost and the next scan finishes
// the job.
[[nodiscard]] RONDO_API std::vector<Result<>> apply_scan(FileSystem& files, const ScanPlan& plan,
                                                         const ScanOptions& options = {});

}  // namespace rondo
