#include "settings/settings_file.h"

#include "rondo/detail/field_reader.h"
#include "rondo/detail/project_path.h"

namespace rondo::detail {
namespace {

void read_indent(FieldReader& in, const Value& indent, FormatOptions& format) {
    constexpr std::string_view most_spaces = "                ";
    const std::size_t spaces = indent.get_or(SIZE_MAX);
    if (spaces <= most_spaces.size()) {
        format.indent = most_spaces.substr(0, spaces);
    } else if (indent.kind() != Kind::name) {
        in.reject(indent, "`indent` is a number of spaces up to 16, `Tabs` or `Keep`");
    } else if (indent.name() == "Tabs") {
        format.indent = "\t";
    } else if (indent.name() == "Keep") {
        format.keep_indent = true;
    } else {
        in.unknown_variant(indent, "indent", {"Tabs", "Keep"});
    }
}

}  // namespace

Result<SettingsFile> read_settings_file(const Document& document,
                                        std::vector<Diagnostic>& warnings) {
    const Value root = document.root();
    const Value format = optional_field(root["format"]);
    FieldReader names = FieldReader::lenient(document);
    if (!names.accept_version(root)) return names.error();
    names.check_fields(root, {"version", "format", "include", "ignore", "schemas", "types"});
    if (is_struct(format)) names.check_fields(format, {"width", "indent"});
    for (Diagnostic& warning : names.finish()) {
        // The closest name is `include`, which would do the opposite.
        if (warning.message.starts_with("unknown field `exclude`")) {
            warning.message = "unknown field `exclude`; did you mean `ignore`?";
        }
        warnings.push_back(std::move(warning));
    }

    SettingsFile settings;
    FieldReader in = FieldReader::strict(root, "bad-settings");
    if (in.expect(format, Kind::structure, "format")) {
        settings.format.width = in.get_or(optional_field(format["width"]), settings.format.width);
        if (const Value indent = optional_field(format["indent"])) {
            read_indent(in, indent, settings.format);
        }
    }
    for (const Value folder : in.optional(optional_field(root["schemas"]), Kind::list)) {
        if (in.require(folder, Kind::string))
            settings.schemas.push_back(with_forward_slashes(folder.get_or("")));
    }
    for (const auto [pattern, type] :
         in.optional(optional_field(root["types"]), Kind::map).entries()) {
        if (!in.require(pattern, Kind::string) || !in.require(type, Kind::string)) break;
        Globs files;
        files.add(pattern.get_or(""));
        settings.types.emplace_back(std::move(files), type.get_or(""));
    }
    if (!in.ok()) return in.error();
    for (auto [name, globs] :
         {std::pair{"include", &settings.include}, {"ignore", &settings.ignore}}) {
        Result<Globs> read = Globs::read(optional_field(root[name]));
        if (!read) return read.error();
        *globs = *std::move(read);
    }
    return settings;
}

}  // namespace rondo::detail
