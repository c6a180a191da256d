#include "messages.h"
#include "rondo/asset_scan.h"
#include "rondo/detail/temporary_file.h"
#include "rondo/files.h"
#include "scan/parallel.h"

namespace rondo {
namespace {

using ScanAction = AssetChange::Action;

// No value if there is no such file.
Result<std::optional<std::string>> current_bytes(FileSystem& files, const std::string& file) {
    const Result<Buffer> bytes = read_file(files, file);
    if (bytes) return std::optional<std::string>(bytes->view());
    if (!is_error(bytes.error(), FileError::not_found)) return bytes.error();
    return std::optional<std::string>();
}

Result<> apply_move(FileSystem& files, const detail::FileEdit& edit) {
    const auto source = current_bytes(files, edit.moved_from);
    if (!source) return source.error();
    if (*source != edit.before) return detail::changed_during_scan(edit.moved_from);
    // Where case is ignored, the file may already answer to its new name.
    const auto target = current_bytes(files, edit.file);
    if (!target) return target.error();
    if (*target && *target != edit.before) return detail::changed_during_scan(edit.file);
    return files.rename(edit.moved_from, edit.file);
}

// A new `.meta` has no link to follow and no permissions to keep, and the next scan could work it
// out again. So it skips replace_file()'s look-ups and its wait for the disk, which together would
// be most of a first scan.
Result<> apply_new_meta(FileSystem& files, const detail::FileEdit& edit) {
    const std::string_view bytes = edit.after;
    const Result<std::string> temporary =
        detail::write_temporary(files, edit.file, {&bytes, 1}, false);
    if (!temporary) return detail::write_error(temporary.error(), edit.file);
    const Result<> moved = files.rename(*temporary, edit.file);
    if (moved) return {};
    static_cast<void>(files.remove(*temporary));
    return detail::write_error(moved.error(), edit.file);
}

Result<> apply_change(FileSystem& files, const AssetChange& change) {
    const detail::FileEdit& edit = change.edit;
    if (change.action == ScanAction::move_meta) return apply_move(files, edit);
    const auto current = current_bytes(files, edit.file);
    if (!current) return current.error();
    if (*current == edit.after) return {};
    if (*current != edit.before) return detail::changed_during_scan(edit.file);
    if (change.action == ScanAction::create_meta) return apply_new_meta(files, edit);
    return replace_file(files, edit.file, edit.after);
}

Diagnostic held_back(const AssetChange& change) {
    return detail::asset_warning("change-held-back",
                                 "this file is left for the next scan, since a change that has to "
                                 "come first failed",
                                 detail::whole_file(change.edit.file));
}

}  // namespace

std::vector<Result<>> apply_scan(FileSystem& files, const ScanPlan& plan,
                                 const ScanOptions& options) {
    const std::vector<AssetChange>& changes = plan.changes;
    std::vector<Result<>> results(changes.size());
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
    return results;
}

}  // namespace rondo
