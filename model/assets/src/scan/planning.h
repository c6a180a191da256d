// The parts of a plan, each made from the survey and the IDs that were assigned.
#pragma once

#include <vector>

#include "rondo/asset_index.h"
#include "scan/assign.h"
#include "scan/survey.h"

namespace rondo::detail {

struct Planning {
    FileSystem& files;
    Survey& survey;
    // Both in the order of the survey's assets. The index shows the project as it will be.
    std::vector<Assignment> assignments;
    AssetIndex index;
    std::vector<AssetChange> changes{};

    // Returns the edit, to be filled in.
    FileEdit& add_change(AssetChange::Action action, const std::string& path) {
        changes.push_back({action, path, {}, {survey.file(path)}});
        return changes.back().edit;
    }
    // Whether it succeeded. If not, its error joins the diagnostics.
    template <class T>
    bool accept(const Result<T>& result) {
        if (!result) survey.diagnostics.push_back(result.error());
        return result.ok();
    }
};

// Moves, creates and updates `.meta` files. Call it second: the documents say which must wait.
void plan_meta_changes(Planning& planning);
// Rewrites references and the IDs of molds, and reports the references and orphans that stay wrong.
void plan_document_changes(Planning& planning);

}  // namespace rondo::detail
