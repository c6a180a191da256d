// Tells whether a folder without a Rondo project is another engine's. A `.meta` of ours would do
// harm there: Bevy, for one, fails to load the asset beside it.
#pragma once

#include <string>

#include "scan/survey.h"

namespace rondo::detail {

// What the `.meta` files of a folder show.
struct MetaOwners {
    bool rondo = false;
    std::string foreign_file{};  // the first of another engine's, from the root
};

// In another engine's folder it warns, and lets no asset get a first ID. Returns false if nothing
// there is Rondo's.
bool spare_foreign_tree(FileSystem& files, const MetaOwners& owners, Survey& survey);

}  // namespace rondo::detail
