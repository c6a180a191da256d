// The parts of a plan, each made from the survey and the IDs that were assigned.
#pragma once

#include <vector>

#include "rondo/asset_index.h"
#include "scan/assign.h"
#include "scan/formatting.h"
#include "scan/survey.h"

namespace rondo::detail {

struct Planning {
    FileSystem& files;
    Survey& survey;
    const Claims& claims;
    std::vector<Assignment> assignments;  // in the order of the survey's assets
    const AssetIndex& index_after;        // the project as it will be
    ProjectFormatting formatting{files, survey};
    std::vector<AssetChange> changes{};

    // Returns the edit, to be filled in.
    FileEdit& add_change(AssetChange::Action action, const std::string& path) {
        changes.push_back({action, path, {}, {survey.file(path)}});
        return changes.back().edit;
    }
    // Whether a scan may write to `path`. If not, a warning joins the diagnostics.
    bool may_write(const std::string& path) {
        if (!survey.listing.is_outside(path)) return true;
        survey.warn(path, "link-leads-outside",
                    "a scan would write this file, but a link leads from it out of the project");
        return false;
    }
    // Whether it succeeded. If not, its error joins the diagnostics.
    template <class T>
    bool accept(const Result<T>& result) {
        if (!result) survey.diagnostics.push_back(result.error());
        return result.ok();
    }
};

// Moves, creates and updates `.meta` files. Call it after plan_document_changes(), which marks the
// files that must wait for their references, and may change the hash of a `.ron` asset.
void plan_meta_changes(Planning& planning);
// Rewrites references and the IDs of molds, and reports the references and orphans that stay wrong.
void plan_document_changes(Planning& planning);

}  // namespace rondo::detail
