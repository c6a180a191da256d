// Writes the schemas of a bound type into a folder, where `rondo check` and editors find them.
//
//     rondo::Result<> written = rondo::write_schemas<Settings>(files, "schemas", "game");
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "rondo/bind_schema.h"
#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/result.h"

namespace rondo {

namespace detail {
RONDO_API Result<> write_schema_files(FileSystem& files, std::string_view folder,
                                      std::span<const SchemaFile> schemas);
}  // namespace detail

// Writes each of to_schemas<T...>(module) at its path below `folder`, and makes the folders that it
// needs. Other files there stay. Give all the types of a module in one call: a second call would
// replace the schema of a namesake.
template <class... T>
Result<> write_schemas(FileSystem& files, std::string_view folder, std::string_view module = {}) {
    const Result<std::vector<SchemaFile>> schemas = to_schemas<T...>(module);
    if (!schemas) return schemas.error();
    return detail::write_schema_files(files, folder, *schemas);
}

}  // namespace rondo
