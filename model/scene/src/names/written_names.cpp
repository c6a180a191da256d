#include "names/written_names.h"

#include "level_file/patch.h"
#include "level_file/property_path.h"
#include "project/project_state.h"
#include "rondo/path.h"
#include "rondo/settings_finder.h"

namespace rondo::detail::inline scenes {
namespace {

using Form = WrittenName::Form;
using Names = std::vector<WrittenName>;

void add_type(Names& names, const Value& string) {
    if (string.kind() != Kind::string) return;
    names.push_back({Use::Of::type, Form::string, std::string(string.get_or("")), string});
}

void add_fields(Names& names, const Value& properties) {
    for (const auto [name, value] : properties.fields())
        names.push_back({Use::Of::property, Form::field, std::string(name), value});
}

void add_keys(Names& names, Use::Of of, const Value& map) {
    for (const auto [key, value] : map.entries())
        names.push_back({of, Form::key, std::string(key.get_or("")), value, key});
}

// `layer` is a piece, or an entry of its `overrides`.
void add_properties(Names& names, const Value& layer) {
    add_fields(names, optional_field(layer[field::props]));
    std::vector<PatchEntry> entries;
    read_patch(optional_field(layer[field::patch]), nullptr, entries);
    for (const PatchEntry& entry : entries) {
        const Result<std::vector<PropertyStep>> steps = parse_path(entry.path.get_or(""));
        if (steps)
            names.push_back(
                {Use::Of::property, Form::path, steps->front().name, entry.value, entry.path});
    }
}

}  // namespace

Result<Walk> walk_project(const ProjectState& project, bool stays_inside) {
    SettingsFinder settings(*project.files);
    const auto accept = [&](std::string_view file, FileKind kind) {
        const std::string full = project.full_path(file);
        const bool is_folder = kind == FileKind::folder;
        if (!is_folder && !is_level_or_mold(file) && path::extension(file) != ".ron") return false;
        if (settings.ignores_entry(full, is_folder)) return false;
        const std::optional<std::string> root =
            is_folder ? find_project_root(*project.files, full) : std::nullopt;
        return !root || path::normalise(*root) != path::normalise(full);
    };
    Result<Walk> walk =
        walk_folder(*project.files, project.root, {.accept = accept, .stay_inside = stays_inside});
    for (Diagnostic& problem : settings.take_problems())
        walk->problems.push_back(std::move(problem));
    return walk;
}

bool is_level_or_mold(std::string_view path) noexcept {
    return path::extension(path) == ".level" || path::extension(path) == ".mold";
}

std::vector<WrittenName> names_in(std::string_view path, const Document& document) {
    Names names;
    const Value root = document.root();
    if (path == project_file_name) {
        const Value types = optional_field(root[field::types]);
        const Value includes = optional_field(root[field::includes]);
        add_keys(names, Use::Of::type, types);
        add_keys(names, Use::Of::type, includes);
        add_keys(names, Use::Of::property, optional_field(root[field::properties]));
        for (const Value defaults : types) add_fields(names, defaults);
        for (const Value included : includes) {
            for (const Value type : optional_field(included)) add_type(names, type);
        }
    } else if (is_level_or_mold(path)) {
        for (const Value piece : optional_field(root[field::pieces])) {
            add_type(names, optional_field(piece[field::type]));
            add_properties(names, piece);
            for (const Value override : optional_field(piece[field::overrides]))
                add_properties(names, override);
        }
    }
    return names;
}

}  // namespace rondo::detail::inline scenes
