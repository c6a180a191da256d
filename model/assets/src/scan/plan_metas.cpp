#include "messages.h"
#include "scan/planning.h"

namespace rondo::detail {
namespace {

void plan_new_meta(Planning& planning, const Holder& holder, const Assignment& assignment) {
    FileEdit& edit = planning.add_change(AssetChange::Action::create_meta, meta_path(holder.path));
    edit.after = new_meta_bytes({assignment.id, *holder.hash});
    edit.needs_references = assignment.needs_references;
}

void plan_existing_meta(Planning& planning, const Holder& holder, const Assignment& assignment) {
    const Stray* stray = assignment.adopted;
    const Meta recorded = stray != nullptr ? stray->recorded : holder.recorded;
    const Meta wanted{assignment.id, holder.hash.value_or(recorded.hash)};
    if (stray == nullptr && recorded == wanted) return;

    // The survey may have had its facts from the cache, so the bytes are read only now.
    const std::string old_path = meta_path(stray != nullptr ? stray->path : holder.path);
    const std::string old_file = planning.survey.file(old_path);
    const Result<Buffer> bytes = read_meta_bytes(planning.files, old_file);
    if (!planning.accept(bytes)) return;
    if (*parse_meta(bytes->view(), old_file) != recorded) {
        return planning.survey.diagnostics.push_back(changed_during_scan(old_file));
    }
    const auto add = [&](AssetChange::Action action) -> FileEdit& {
        FileEdit& edit = planning.add_change(action, meta_path(holder.path));
        edit.before = bytes->view();
        edit.needs_references = assignment.needs_references;
        return edit;
    };
    if (stray != nullptr) {
        add(AssetChange::Action::move_meta).moved_from = old_file;
        planning.changes.back().moved_from = old_path;
    }
    if (recorded == wanted) return;
    Result<std::string> edited = edit_meta_bytes(bytes->view(), old_file, wanted);
    if (planning.accept(edited)) add(AssetChange::Action::update_meta).after = *std::move(edited);
}

}  // namespace

void plan_meta_changes(Planning& planning) {
    for (std::size_t i = 0; i < planning.assignments.size(); ++i) {
        const Holder& holder = planning.survey.holders[i];
        const Assignment& assignment = planning.assignments[i];
        if (!assignment.id || holder.is_mold()) continue;
        if (holder.recorded.id || assignment.adopted != nullptr) {
            plan_existing_meta(planning, holder, assignment);
        } else {
            plan_new_meta(planning, holder, assignment);
        }
    }
}

}  // namespace rondo::detail
