// The types of a project, from project.ron and from code.
#include "level_file/shape.h"
#include "project/project_state.h"
#include "rondo/files.h"
#include "rondo/foreign_files.h"

namespace rondo::detail::inline scenes {

Result<> ProjectState::read_types(std::span<const TypeDefinition> from_code) {
    Result<Document> built_in = parse("true", {.allocator = allocator});
    if (!built_in) return built_in.error();
    const Origin& origin = origins_.emplace_back(Origin{*std::move(built_in)});
    PieceType& unknown = types_.emplace_back();
    unknown.properties.emplace_back(key("active"), origin, origin.document.root());
    if (!add_prototype(unknown, {})) return out_of_memory();

    if (Result<> read = read_project_file(); !read) return read;
    for (const TypeDefinition& definition : from_code) {
        if (Result<> read = read_definition(definition); !read) return read;
    }
    return {};
}

Result<> ProjectState::read_project_file() {
    Result<Document> document =
        load_document(*files, full_path("project.ron"), {.allocator = allocator});
    if (is_error(document.error(), FileError::not_found)) {
        // Not stat(): a file system that can only read would call every folder missing.
        const Result<std::vector<FolderEntry>> listed = files->list(root);
        if (is_error(listed.error(), FileError::not_found)) return listed.error();
        return {};
    }
    if (!document) return document.error();
    if (!is_rondo_project(*document)) return {};
    knows_types_ = true;
    const Origin& origin = origins_.emplace_back(Origin{*std::move(document)});
    FieldReader report = FieldReader::lenient(origin.document, max_diagnostics);
    for (const TypeText& type : read_project_types(report, origin.document.root())) {
        if (!define_type(type.name, origin, type.defaults, report)) return out_of_memory();
    }
    return take_diagnostics(report);
}

Result<> ProjectState::read_definition(const TypeDefinition& definition) {
    knows_types_ = true;
    const std::string file = "<type " + definition.name + ">";
    Result<Document> document = parse(definition.defaults, {.file = file, .allocator = allocator});
    if (!document) return document.error();
    const Origin& origin = origins_.emplace_back(Origin{*std::move(document)});
    const Value defaults = origin.document.root();
    if (!is_struct(defaults)) {
        return Diagnostic{"wrong-kind", "a type's defaults are a struct, such as `(speed: 1.0)`",
                          defaults.place()};
    }
    FieldReader report = FieldReader::lenient(origin.document, max_diagnostics);
    if (!define_type(definition.name, origin, defaults, report)) return out_of_memory();
    return take_diagnostics(report);
}

bool ProjectState::define_type(std::string_view name, const Origin& origin, const Value& defaults,
                               FieldReader& report) {
    PieceType& type = types_.emplace_back(PieceType{unknown_type().properties, true});
    HashMap<std::string_view, std::size_t> bits;
    bits.emplace("active", active_bit);
    for (const auto [property, value] : defaults.fields()) {
        if (property == "active" && !report.expect(value, Kind::boolean, property)) continue;
        const auto [known, is_new] = bits.emplace(property, type.properties.size());
        DeclaredProperty declared(key(property), origin, value);
        if (is_new) {
            type.properties.push_back(std::move(declared));
        } else {
            type.properties[known->second] = std::move(declared);
        }
    }
    const std::string& kept = type_names_.emplace_back(name);
    types_by_name_[kept] = &type;
    return add_prototype(type, kept);
}

bool ProjectState::add_prototype(PieceType& type, std::string_view name) {
    Prototype* prototype = prototypes_.make(&type, name, type.properties.size());
    if (prototype == nullptr) return false;
    for (const DeclaredProperty& property : type.properties) {
        if (!prototypes_.add(*prototype, property.key(), property.cell())) return false;
    }
    type.prototype = prototype;
    return true;
}

Result<> ProjectState::take_diagnostics(FieldReader& report) {
    for (Diagnostic& found : report.finish()) warnings.push_back(std::move(found));
    return report.status();
}

}  // namespace rondo::detail::inline scenes
