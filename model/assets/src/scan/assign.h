// Decides which ID each file has after the scan.
//
// A scan keeps no journal. It writes the references first and the IDs second, and whichever part of
// those writes has happened, these rules lead to the same IDs again.
#pragma once

#include <vector>

#include "scan/survey.h"

namespace rondo::detail {

struct Assignment {
    AssetId id{};                           // zero if the file stays without one
    AssetId lost{};                         // the ID that it claimed, and another file keeps
    const OrphanedMeta* adopted = nullptr;  // the `.meta` that moves to it
    bool is_in_contest = false;
    bool needs_references = false;  // as in FileEdit
};

// One for each asset_file. Warnings are added to the survey's diagnostics.
std::vector<Assignment> assign_ids(FileSystem& files, Survey& survey);

}  // namespace rondo::detail
