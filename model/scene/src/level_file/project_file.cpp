#include "level_file/project_file.h"

namespace rondo::detail::inline scenes {

std::vector<TypeText> read_project_types(FieldReader& in, const Value& root) {
    std::vector<TypeText> types;
    if (!in.accept_version(root, level_format_version)) return types;
    in.check_fields(root, field::of_project);
    for (const auto [name, defaults] : in.optional(root[field::types], Kind::map).entries()) {
        if (name.kind() != Kind::string) {
            in.warn("wrong-kind", name.span(), "this type is ignored: its name must be a string");
        } else if (in.expect(defaults, Kind::structure, name.get_or(""))) {
            types.push_back({name.get_or(""), defaults});
        }
    }
    return types;
}

}  // namespace rondo::detail::inline scenes
