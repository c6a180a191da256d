// The format of a schema file.
#pragma once

#include "schema/schema_node.h"

namespace rondo::detail {

// Reads `definition.document` into its root, nodes and references. The error is `bad-schema`.
Result<> read_schema(SchemaDefinition& definition);

// "Pet" for "game::Pet" and for "game::Pet<std::string>".
std::string_view last_segment(std::string_view type_name) noexcept;

}  // namespace rondo::detail
