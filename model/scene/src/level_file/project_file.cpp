#include "level_file/project_file.h"

#include "level_file/shape.h"
#include "rondo/detail/project_version.h"

namespace rondo::detail::inline scenes {
namespace {

std::vector<Value> strings_in(FieldReader& in, const Value& list, std::string_view name) {
    std::vector<Value> strings;
    const Value given = optional_field(list);
    if (!in.expect(given, Kind::list, name)) return strings;
    for (const Value item : given) {
        if (in.expect(item, Kind::string)) strings.push_back(item);
    }
    return strings;
}

// The entries of an optional map whose keys are strings. `what` says what a key names.
std::vector<Entry> named_entries(FieldReader& in, const Value& map, const std::string& what) {
    std::vector<Entry> entries;
    for (const Entry entry : in.optional(map, Kind::map).entries()) {
        if (entry.key.kind() == Kind::string) {
            entries.push_back(entry);
        } else {
            in.warn("wrong-kind", entry.key.span(),
                    "this " + what + " is ignored: its name must be a string");
        }
    }
    return entries;
}

void check_fields_of_version_1(FieldReader& in, const Value& root) {
    for (const auto [name, value] : root.fields()) {
        if (is_among(name, field::of_project_1)) continue;
        if (is_among(name, field::of_project)) {
            ignore_before_version_2(in, value);
        } else {
            in.unknown_field(value, field::of_project_1);
        }
    }
}

void read_version_2(FieldReader& in, const Value& root, ProjectText& text) {
    in.check_fields(root, field::of_project);
    text.schema_folders = strings_in(in, root[field::schemas], field::schemas);
    for (const auto& [name, rules] : named_entries(in, root[field::properties], "property")) {
        if (!in.expect(rules, Kind::structure, name.get_or(""))) continue;
        in.check_fields(rules, field::of_property);
        text.properties.push_back({name, in.optional(rules[field::schema], Kind::string),
                                   strings_in(in, rules[field::was], field::was),
                                   in.optional(rules[field::doc], Kind::string).get_or(""),
                                   in.optional(rules[field::saved], Kind::boolean).get_or(true)});
    }
    for (const auto& [name, list] : named_entries(in, root[field::includes], "type")) {
        text.includes.push_back({name, strings_in(in, list, name.get_or(""))});
    }
}

}  // namespace

ProjectText read_project_text(FieldReader& in, const Value& root) {
    ProjectText text;
    if (!in.accept_version(root, project_format_version)) return text;
    if (root[field::version].get_or(1) == 1) {
        check_fields_of_version_1(in, root);
    } else {
        read_version_2(in, root, text);
    }
    for (const auto& [name, defaults] : named_entries(in, root[field::types], "type")) {
        if (in.expect(defaults, Kind::structure, name.get_or(""))) {
            text.types.push_back({name.get_or(""), defaults});
        }
    }
    return text;
}

}  // namespace rondo::detail::inline scenes
