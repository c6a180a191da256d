// Finds the containers inside an entry's versions that can be merged item by item.
#pragma once

#include <cstddef>
#include <optional>

#include "compare/shape.h"

namespace rondo::detail::merging {

struct Opening {
    Shape shape = Shape::whole;
    bool is_optional = false;  // see Form::optional
    Values containers{};
    // How many `Variant(...)` lie around them, each of which is a step of a path.
    std::size_t variants = 0;
    // The side that added or dropped a `Some(...)` around them, if only one did.
    std::optional<Side> wrapper_author{};
};

// Looks through `Some(...)`, and through variants of the same name that hold one value. Nothing if
// the versions can only be taken whole. A file that both sides added counts as empty in the base.
std::optional<Opening> find_opening(const Policy& policy, Context context, const Values& values,
                                    bool is_root);

}  // namespace rondo::detail::merging
