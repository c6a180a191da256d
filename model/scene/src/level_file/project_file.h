// The format of project.ron. Its `ignore` list is for walks, and the assets library reads that.
#pragma once

#include <string_view>
#include <vector>

#include "level_file/fields.h"

namespace rondo::detail::inline scenes {

// A type of piece, as it is written.
struct TypeText {
    std::string_view name;
    Value defaults;  // a struct
};

// The usable types in file order. None, after an error, if the file's version is not known.
std::vector<TypeText> read_project_types(FieldReader& in, const Value& root);

}  // namespace rondo::detail::inline scenes
