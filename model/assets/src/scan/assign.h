// Decides which ID each file has after the scan.
//
// A scan keeps no journal. It writes the references first and the IDs second, and whichever part of
// those writes has happened, these rules keep every reference with its file.
#pragma once

#include <vector>

#include "scan/claims.h"

namespace rondo::detail {

struct Assignment {
    AssetId id{};                           // zero if the file stays without one
    const OrphanedMeta* adopted = nullptr;  // the `.meta` that moves to it
    // It shares its ID, and that cannot be settled yet. Its `.meta` and the references to it stay
    // as they are, since they are what a later scan will go by.
    bool is_unsettled = false;
    bool needs_references = false;  // as in FileEdit
};

// One for each of the survey's assets. Warnings are added to the survey's diagnostics.
std::vector<Assignment> assign_ids(FileSystem& files, const Claims& claims, Survey& survey);

}  // namespace rondo::detail
