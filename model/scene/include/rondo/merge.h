// Merges two versions of a level or a mold that share an ancestor: by piece ID, then by property
// or override. It goes by their content alone, and opens no project and no mold.
//
//     rondo::Result<rondo::Merged> merged = rondo::merge(base, ours, theirs);
//     if (merged && merged->conflicts.empty()) save(merged->text);
#pragma once

#include <string>
#include <vector>

#include "rondo/diagnostic.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo {

struct Merged {
    // An entry in conflict stands between Git's markers, in both versions. Keeping either version
    // of each gives RON.
    std::string text{};
    // One for each pair of markers, placed in `text` under the file name of `ours`.
    std::vector<Diagnostic> conflicts{};
};

// `base` may be an empty Document, for a file that both sides added. It is an error if a document
// is not a struct with a list of `pieces`, has a newer `version`, or has a piece without an ID
// of its own.
RONDO_API Result<Merged> merge(const Document& base, const Document& ours, const Document& theirs);

}  // namespace rondo
