// The files of a project, and the places in them that name a type or a property.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "level_file/project_file.h"
#include "rondo/folders.h"
#include "rondo/project_names.h"

namespace rondo::detail::inline scenes {

class ProjectState;

struct WrittenName {
    enum class Form : std::uint8_t {
        string,  // `value` is the name
        field,   // the name is that of the field that holds `value`
        key,     // `key` is the name, in the entry that holds `value`
        path,    // `key` is a path that starts with the name
    };

    Use::Of of;
    Form form;
    std::string name;
    Value value;
    Value key{};

    [[nodiscard]] Span span() const noexcept {
        return form == Form::field ? value.field_span() : (key ? key : value).span();
    }
};

// Its `.ron`, `.level` and `.mold` files, without those that it ignores or that lie in another
// project.
Result<Walk> walk_project(const ProjectState& project, bool stays_inside);
bool is_level_or_mold(std::string_view path) noexcept;
// Those in project.ron, or in a level or a mold. None for any other file.
std::vector<WrittenName> names_in(std::string_view path, const Document& document);

}  // namespace rondo::detail::inline scenes
