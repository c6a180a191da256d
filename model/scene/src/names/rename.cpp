// Renames a property or a type in every file. Each file is replaced in one step, and in an order
// that lets a second run tell from project.ron what is left to do.
#include <algorithm>

#include "level_file/fields.h"
#include "level_file/property_path.h"
#include "level_file/value_text.h"
#include "names/written_names.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "rondo/edit.h"
#include "rondo/files.h"

namespace rondo {
namespace detail {
namespace {

using Form = WrittenName::Form;

class Renaming {
public:
    Renaming(const ProjectState& project, Use::Of of, std::string_view old_name,
             std::string_view new_name)
        : project_(project), of_(of), old_(old_name), new_(new_name) {}

    Result<std::vector<std::string>> run(const RenameOptions& options) {
        if (const Result<> allowed = check_names(); !allowed) return allowed.error();
        Result<Walk> walk = walk_project(project_, true);
        if (!walk) return walk.error();
        if (const Diagnostic* error = first_error(walk->problems)) return *error;
        std::vector<std::string>& files = walk->files;
        std::erase_if(files, [](const std::string& path) { return !is_level_or_mold(path); });
        // Once project.ron has `was`, a property answers to both names, so no state in between is
        // wrong.
        files.emplace(of_ == Use::Of::property ? files.begin() : files.end(), project_file_name);

        std::vector<std::string> changed;
        for (const std::string& path : files) {
            const Result<std::optional<Buffer>> text = renamed(path, load(path));
            if (!text) return text.error();
            if (*text) changed.push_back(path);
        }
        if (changed.empty() && of_ == Use::Of::type) return unknown_;
        for (const std::string& path : changed) {
            if (const Result<> done = options.dry_run ? Result<>() : rewrite(path); !done)
                return done.error();
        }
        return changed;
    }

private:
    [[nodiscard]] Result<Document> load(std::string_view path) const {
        return load_document(*project_.files, project_.full_path(path),
                             {.allocator = project_.allocator});
    }

    [[nodiscard]] Diagnostic taken(const Document& document, Span span,
                                   std::string_view what) const {
        return {"name-taken", in_backticks(new_) + " is already " + std::string(what),
                Locator(document.text(), document.file()).place(span)};
    }

    Result<> check_names() {
        const bool is_property = of_ == Use::Of::property;
        const Result<std::string> spelt = is_property ? spelt_field(new_) : ron_string(new_);
        if (!spelt) return spelt.error();
        if (new_.empty() || new_ == old_)
            return Diagnostic{"invalid-name", "the new name is empty, or is the old one"};
        if (is_property && (old_ == "active" || new_ == "active"))
            return Diagnostic{"invalid-name", "`active` is built in"};
        for (const TypeDefinition& type : project_.types_in_code) {
            const Result<Document> defaults = parse(type.defaults);
            if (is_property ? !defaults->root()[old_] && !defaults->root()[new_]
                            : type.name != old_ && type.name != new_)
                continue;
            return Diagnostic{"name-taken", "the program defines the type " +
                                                in_backticks(type.name) +
                                                ", which no file can change"};
        }
        const Result<Document> document = load(project_file_name);
        return document ? check_against(*document) : document.error();
    }

    Result<> check_against(const Document& project_file) {
        const bool is_property = of_ == Use::Of::property;
        const Value root = project_file.root();
        Suggestion suggestion(old_);
        bool has_new = false;
        for (const auto [type, defaults] : optional_field(root[field::types]).entries()) {
            const auto note = [&](std::string_view name) {
                suggestion.consider(name);
                is_first_run_ = is_first_run_ || name == old_;
                has_new = has_new || name == new_;
            };
            if (!is_property) note(type.get_or(""));
            for (const Field each : (is_property ? defaults : Value()).fields()) note(each.name);
        }
        bool is_recorded = !is_property;
        for (const auto [name, rules] : optional_field(root[field::properties]).entries()) {
            for (const Value old : optional_field(is_property ? rules[field::was] : Value())) {
                is_recorded = is_recorded || (name.get_or("") == new_ && old.get_or("") == old_);
                if (old.get_or("") != new_) continue;
                is_going_back_ = name.get_or("") == old_;
                if (!is_going_back_)
                    return taken(project_file, old.span(),
                                 "an old name of " + in_backticks(name.get_or("")));
            }
        }
        unknown_ = Diagnostic{is_property ? "unknown-property" : "unknown-type",
                              (is_property ? "no type has a property " : "there is no type ") +
                                  in_backticks(old_) + suggestion.hint(),
                              {.file = std::string(project_file.file())}};
        return is_first_run_ || (has_new && is_recorded) ? Result<>() : unknown_;
    }

    // The file's new text. No value if it stays as it is.
    [[nodiscard]] Result<std::optional<Buffer>> renamed(std::string_view path,
                                                        const Result<Document>& document) const {
        if (!document) return document.error();
        if (const Result<> known = refuse_newer_version(document->root(), 2); !known)
            return known.error();
        const bool is_project = path == project_file_name;
        // A run that was cut short has left files with a type's new name.
        const bool may_have_new = !is_first_run_ || (of_ == Use::Of::type && !is_project);
        Editor editor(*document);
        for (const WrittenName& each : names_in(path, *document)) {
            if (each.of != of_) continue;
            if (each.name == old_) rename(editor, each);
            if (each.name == new_ && !may_have_new && (is_project || !is_going_back_))
                return taken(*document, each.span(), "used here");
        }
        if (is_project && is_first_run_ && of_ == Use::Of::property) {
            if (const Result<> done = record_old_name(editor, document->root()); !done)
                return done.error();
        }
        if (editor.empty() && editor.status()) return std::optional<Buffer>();
        Result<Buffer> text = editor.save();
        if (!text) return text.error();
        return std::optional(*std::move(text));
    }

    void rename(Editor& editor, const WrittenName& written) const {
        if (written.form == Form::string) return editor.set(written.value, new_);
        if (written.form != Form::path) return editor.rename(written.value, new_);
        Result<std::vector<PropertyStep>> steps = parse_path(written.key.get_or(""));
        if (!steps) return;
        steps->front() = *step_by_name(new_);
        editor.rename(written.value, spell_path(*steps));
    }

    Result<> record_old_name(Editor& editor, const Value& root) const {
        if (root[field::version].get_or(1) < 2) {
            for (const auto [name, value] : root.fields()) {
                if (is_among(name, field::of_project_1) || !is_among(name, field::of_project))
                    continue;
                return Diagnostic{"bad-version",
                                  "`was` needs `version: 2`, under which " + in_backticks(name) +
                                      " would no longer be ignored; set the version first",
                                  value.place()};
            }
            editor.set(root, field::version, 2);
        }
        const std::string list = "[" + *ron_string(old_) + "]";
        const std::string rules = "(was: " + list + ")";
        const Value properties = optional_field(root[field::properties]);
        const Value was = optional_field(properties[old_][field::was]);
        if (was) {
            for (const Value name : was) {
                if (name.get_or("") == new_) editor.remove(name);
            }
            editor.append(was, old_);
        } else if (properties[old_]) {
            editor.set(properties[old_], field::was, ron(list));
        } else if (properties) {
            editor.set(properties, new_, ron(rules));
        } else {
            editor.set(root, field::properties,
                       ron("{\n    " + *ron_string(new_) + ": " + rules + ",\n}"));
        }
        return {};
    }

    // It reads the file again, since someone may have saved it meanwhile.
    [[nodiscard]] Result<> rewrite(std::string_view path) const {
        const HeapWatch heap;
        const std::string full = project_.full_path(path);
        Result<FileUpdate> file = FileUpdate::begin(*project_.files, full, {project_.allocator});
        const Result<TextFile> old = file ? file->text() : file.error();
        if (!old) return old.error();
        const Result<std::optional<Buffer>> text = heap.checked(renamed(
            path, parse(old->text.view(), {.file = full, .allocator = project_.allocator})));
        if (!text) return text.error();
        return *text ? file->commit_text((*text)->view()) : Result<>();
    }

    const ProjectState& project_;
    Use::Of of_;
    std::string_view old_;
    std::string_view new_;
    Diagnostic unknown_;          // says that the project lacks the old name
    bool is_first_run_ = false;   // project.ron still has the old name
    bool is_going_back_ = false;  // the new name is among the property's old ones
};

Result<std::vector<std::string>> rename_everywhere(const Project& project, Use::Of of,
                                                   std::string_view old_name,
                                                   std::string_view new_name,
                                                   const RenameOptions& options) RONDO_TRY {
    const std::shared_ptr<ProjectState>& state = PieceAccess::state(project);
    if (!state) return no_project();
    const HeapWatch heap;
    return heap.checked(Renaming(*state, of, old_name, new_name).run(options));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace
}  // namespace detail

Result<std::vector<std::string>> rename_property(const Project& project, std::string_view old_name,
                                                 std::string_view new_name,
                                                 const RenameOptions& options) {
    return detail::rename_everywhere(project, Use::Of::property, old_name, new_name, options);
}

Result<std::vector<std::string>> rename_type(const Project& project, std::string_view old_name,
                                             std::string_view new_name,
                                             const RenameOptions& options) {
    return detail::rename_everywhere(project, Use::Of::type, old_name, new_name, options);
}

}  // namespace rondo
