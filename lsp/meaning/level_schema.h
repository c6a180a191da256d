// The fields of levels and molds, as a schema to complete and explain them by. Checking does not
// use it.
#pragma once

#include "rondo/schema.h"

namespace rondo::lsp {

SchemaType level_schema(bool is_mold);

}  // namespace rondo::lsp
