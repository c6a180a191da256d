#include "messages.h"
#include "rondo/asset_scan.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/files.h"
#include "scan/parallel.h"

namespace rondo {
namespace {

using ScanAction = AssetChange::Action;

bool holds(const FileUpdate& file, const std::optional<std::string>& bytes) {
    return file.exists() ? bytes == file.bytes() : !bytes;
}

Result<> apply_move(FileSystem& files, const detail::FileEdit& edit) {
    const Result<FileUpdate> source = FileUpdate::begin(files, edit.moved_from);
    if (!source) return source.error();
    if (!holds(*source, edit.before)) return detail::changed_during_scan(edit.moved_from);
    // Where case is ignored, the file may already answer to its new name.
    const Result<Buffer> target = read_file(files, edit.file, {.only_regular = true});
    if (!target && !is_error(target.error(), FileError::not_found)) return target.error();
    if (target && target->view() != edit.before) return detail::changed_during_scan(edit.file);
    return files.rename(edit.moved_from, edit.file);
}

Result<> apply_change(FileSystem& files, const AssetChange& change) RONDO_TRY {
    const detail::FileEdit& edit = change.edit;
    if (change.action == ScanAction::move_meta) return apply_move(files, edit);
    Result<FileUpdate> file = FileUpdate::begin(files, edit.file);
    if (!file) return file.error();
    if (file->exists() && file->bytes() == edit.after) return {};
    if (!holds(*file, edit.before)) return detail::changed_during_scan(edit.file);
    // The next scan could work a new `.meta` out again, and it has no link to follow. Waiting for
    // the disk and looking for links would be most of a first scan.
    const bool is_new = change.action == ScanAction::create_meta;
    return file->commit_bytes(edit.after, {.sync = !is_new, .follow_link = !is_new});
}
RONDO_OR_OUT_OF_MEMORY

Diagnostic held_back(const AssetChange& change) {
    return detail::asset_warning("change-held-back",
                                 "this file is left for the next scan, since a change that has to "
                                 "come first failed",
                                 detail::whole_file(change.edit.file));
}

Result<> apply_changes(FileSystem& files, const std::vector<AssetChange>& changes,
                       const ScanOptions& options, std::vector<Result<>>& results) RONDO_TRY {
    bool has_old_references = false;
    bool has_failures = false;
    // The changes of one action are independent, and all end before those of the next begin.
    for (std::size_t first = 0, last = 0; first < changes.size(); first = last) {
        const ScanAction action = changes[first].action;
        while (last < changes.size() && changes[last].action == action) ++last;
        detail::run_stage(options, "Writing", last - first, [&](std::size_t offset) {
            const AssetChange& change = changes[first + offset];
            const bool must_wait = action == ScanAction::write_manifest
                                       ? has_failures
                                       : has_old_references && change.edit.needs_references;
            results[first + offset] = must_wait ? held_back(change) : apply_change(files, change);
        });
        for (std::size_t i = first; i < last; ++i) has_failures |= !results[i];
        if (action == ScanAction::update_references) has_old_references = has_failures;
    }
    return {};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace

std::vector<Result<>> apply_scan(FileSystem& files, const ScanPlan& plan,
                                 const ScanOptions& options) {
    // The changes that a full heap keeps from being tried are left with this result.
    std::vector<Result<>> results(plan.changes.size(), out_of_memory());
    static_cast<void>(apply_changes(files, plan.changes, options, results));
    return results;
}

}  // namespace rondo
