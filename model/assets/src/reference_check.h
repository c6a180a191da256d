// What can be wrong with a reference: one judgement for `check` and for the scan.
#pragma once

#include <optional>

#include "rondo/asset_index.h"

namespace rondo::detail {

// A warning without its place, or nothing if the reference is sound.
std::optional<Diagnostic> judge_reference(const AssetIndex& index, const AssetReference& reference);

inline Diagnostic as_warning(Diagnostic diagnostic) {
    diagnostic.severity = Severity::warning;
    return diagnostic;
}

}  // namespace rondo::detail
