#include "messages.h"
#include "scan/planning.h"

namespace rondo::detail {
namespace {

void plan_new_meta(Planning& planning, const AssetFile& asset, const Assignment& assignment) {
    const std::string path = meta_path(asset.path);
    const std::string plain = new_meta_bytes({assignment.id, asset.hash.value_or(Hash128{})});
    const FormatOptions options = planning.formatting.options_for_new(planning.survey.file(path));
    const Result<Buffer> text = options.indent == FormatOptions{}.indent
                                    ? Buffer::borrow(plain)
                                    : formatted_text(plain, options);
    if (!planning.accept(text)) return;
    FileEdit& edit = planning.add_change(AssetChange::Action::create_meta, path);
    edit.after = text->view();
    edit.needs_references = assignment.needs_references;
}

void plan_existing_meta(Planning& planning, const AssetFile& asset, const Assignment& assignment) {
    const OrphanedMeta* orphan = assignment.adopted;
    const Meta recorded = orphan != nullptr ? orphan->recorded : asset.recorded;
    const Meta wanted{assignment.id, asset.hash.value_or(recorded.hash)};
    if (orphan == nullptr && recorded == wanted) return;
    if (!planning.may_write(asset.id_file())) return;

    // The survey may have had its facts from the cache, so the bytes are read only now.
    const std::string old_path = meta_path(orphan != nullptr ? orphan->path : asset.path);
    const std::string old_file = planning.survey.file(old_path);
    const Result<Buffer> bytes = read_meta_bytes(planning.files, old_file);
    if (!planning.accept(bytes)) return;
    const Result<MetaFile> old = parse_meta(bytes->view(), old_file);
    if (old->meta != recorded) {
        return planning.survey.diagnostics.push_back(changed_during_scan(old_file));
    }
    const auto add = [&](AssetChange::Action action) -> FileEdit& {
        FileEdit& edit = planning.add_change(action, meta_path(asset.path));
        edit.before = bytes->view();
        edit.needs_references = assignment.needs_references;
        return edit;
    };
    if (orphan != nullptr) {
        add(AssetChange::Action::move_meta).moved_from = old_file;
        planning.changes.back().moved_from = old_path;
    }
    if (recorded == wanted) return;
    Result<std::string> edited = edit_meta_bytes(*old, wanted);
    if (planning.accept(edited)) add(AssetChange::Action::update_meta).after = *std::move(edited);
}

}  // namespace

void plan_meta_changes(Planning& planning) {
    for (std::size_t i = 0; i < planning.assignments.size(); ++i) {
        const AssetFile& asset = planning.survey.assets[i];
        const Assignment& assignment = planning.assignments[i];
        if (asset.is_outside && asset.wants_id && !assignment.id && !asset.is_frozen) {
            planning.may_write(asset.id_file());
        }
        if (!assignment.id || assignment.is_unsettled || asset.is_mold()) continue;
        if (asset.recorded.id || assignment.adopted != nullptr) {
            plan_existing_meta(planning, asset, assignment);
        } else {
            plan_new_meta(planning, asset, assignment);
        }
    }
}

}  // namespace rondo::detail
