// Which variant of an untagged enum the author of a value that fits none had in mind. The mistakes
// against that variant say more than that nothing fits.
#pragma once

#include <string_view>
#include <vector>

#include "schema/schema_node.h"

namespace rondo::detail {

struct ClosestVariant {
    // Null if no variant is closer than all the others.
    const SchemaNode* type = nullptr;
    // If every variant that has a tag has another: the value's tag, and those that there are.
    Value unknown_tag{};
    std::vector<std::string_view> tags{};
};

ClosestVariant closest_variant(const SchemaNode& untagged, const Value& value);

// The name of the variant that `value` is, or nothing. It may be a keyword, as in `Flip::None`.
std::string_view written_variant(const Value& value) noexcept;

}  // namespace rondo::detail
