// The format of project.ron. Its `ignore` list is for walks, and the assets library reads that.
#pragma once

#include <string_view>
#include <vector>

#include "rondo/detail/field_reader.h"

namespace rondo::detail::inline scenes {

inline constexpr std::string_view project_file_name = "project.ron";

// A type of piece, as it is written.
struct TypeText {
    std::string_view name;
    Value defaults;  // a struct
};

// An entry of `properties`. Its values are strings.
struct PropertyText {
    Value name;
    Value schema;  // missing if it has none
    std::vector<Value> was;
    std::string_view doc;
    bool is_saved = true;
};

// An entry of `includes`. Its values are strings.
struct IncludesText {
    Value type;
    std::vector<Value> included;
};

// The usable parts of the file, each in file order.
struct ProjectText {
    std::vector<TypeText> types;
    std::vector<Value> schema_folders;  // strings
    std::vector<PropertyText> properties;
    std::vector<IncludesText> includes;
};

// Empty, after an error, if the file's version is not known.
ProjectText read_project_text(FieldReader& in, const Value& root);

}  // namespace rondo::detail::inline scenes
