// Which schema a file has. Link `rondo::assets`.
//
//     rondo::SchemaFinder schemas(rondo::native_file_system());
//     const rondo::Result<rondo::SchemaType> type = schemas.type_of(document);
//     print(type ? rondo::validate(document, *type) : std::vector{type.error()});
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/file_system.h"
#include "rondo/schema.h"

namespace rondo {

// Whether a path names a file about the game's files: a schema, a `.meta`, `rondo.ron` or
// `project.ron`. They lie among those files, and a pattern or a folder that gives a type skips
// them.
[[nodiscard]] RONDO_API bool is_rondo_metadata(std::string_view path) noexcept;

// A file's schema folders are the `schemas` of the nearest `rondo.ron` above it, then those of the
// nearest `project.ron`, then the finder's own. In them `game::Pet` is `game/Pet.schema.ron`.
//
// A finder reads each file once, so make a new one to see changes. It is for one thread at a time.
// The types that it gives are valid for as long as it lives, and any thread may use them.
class RONDO_API SchemaFinder {
public:
    // `files` must outlive the finder. The command passes `RON_SCHEMA_DIR` in `folders`.
    explicit SchemaFinder(FileSystem& files, std::vector<std::string> folders = {});
    SchemaFinder(SchemaFinder&& other) noexcept;
    SchemaFinder& operator=(SchemaFinder&& other) noexcept;
    ~SchemaFinder();

    // The type of the document, whose file() is its path: by its `#![schema]`, its `#![type]`, or
    // `types` in `rondo.ron`. It succeeds with no type if none of them applies, and for a
    // `#![type]` without any schema folder. The error `schema-not-found` has a warning's severity.
    // Any other error lies in a schema.
    Result<SchemaType> type_of(const Document& document);
    // The type of this name in the schema folders of `data_file`, the path of a file to check.
    Result<SchemaType> find(std::string_view type_name, std::string_view data_file);
    // The type in `schema_file`, which may refer to those in the schema folders of `data_file`.
    Result<SchemaType> load(std::string_view schema_file, std::string_view data_file);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace rondo
