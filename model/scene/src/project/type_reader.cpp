#include "project/type_reader.h"

#include <algorithm>

#include "level_file/chain.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/project_path.h"
#include "rondo/detail/schema_tools.h"
#include "rondo/files.h"
#include "rondo/foreign_files.h"

namespace rondo::detail::inline scenes {
namespace {

// Each type gets copies of what it includes, so a small file could otherwise fill the memory.
constexpr std::size_t most_included_properties = 1'000'000;

}  // namespace

Result<const TypeSet*> TypeReader::read(ProjectState& project) {
    const HeapWatch heap;
    auto types = std::make_unique<TypeSet>(project.allocator);
    const Result<> done = heap.checked(TypeReader(project, *types).read_all());
    if (!done) return done.error();
    return &project.keep(std::move(types));
}

Result<> TypeReader::read_all() {
    Result<Document> built_in = parse("true", {.allocator = project_.allocator});
    if (!built_in) return built_in.error();
    const Origin& origin = types_.origins_.emplace_back(Origin{*std::move(built_in)});
    PieceType& unknown = types_.types_.emplace_back();
    unknown.properties.emplace_back(project_.key("active"), origin, origin.document.root(),
                                    nullptr);
    if (!add_prototype(unknown, {})) return out_of_memory();

    if (Result<> read = read_project_file(); !read) return read;
    for (const TypeDefinition& definition : project_.types_in_code) {
        if (Result<> read = read_definition(definition); !read) return read;
    }
    for (const IncludesText& entry : text_.includes) {
        if (Draft* draft = draft_named(entry.type)) draft->includes = entry.included;
    }
    for (Draft& draft : drafts_) {
        if (Result<> made = make_with_includes(draft); !made) return made;
    }
    if (!report_) return {};
    report_unused_rules();
    // The warnings about project.ron go before those about the types in code.
    std::vector<Diagnostic> found = report_->finish();
    types_.warnings.insert(types_.warnings.begin(), found.begin(), found.end());
    return report_->status();
}

Result<> TypeReader::read_project_file() {
    Result<Document> document = load_document(
        *project_.files, project_.full_path(project_file_name), {.allocator = project_.allocator});
    if (is_error(document.error(), FileError::not_found)) {
        // Not stat(): a file system that can only read would call every folder missing.
        const Result<std::vector<FolderEntry>> listed = project_.files->list(project_.root);
        if (is_error(listed.error(), FileError::not_found)) return listed.error();
        return {};
    }
    if (!document) return document.error();
    if (!is_rondo_project(*document)) return {};
    types_.is_declared_ = true;
    const Origin& origin = types_.origins_.emplace_back(Origin{*std::move(document)});
    report_.emplace(FieldReader::lenient(origin.document, project_.max_diagnostics));
    text_ = read_project_text(*report_, origin.document.root());
    read_rules();
    for (const TypeText& type : text_.types) add_draft(type.name, origin, type.defaults, *report_);
    return report_->status();
}

Result<> TypeReader::read_definition(const TypeDefinition& definition) {
    types_.is_declared_ = true;
    const std::string file = "<type " + definition.name + ">";
    Result<Document> document =
        parse(definition.defaults, {.file = file, .allocator = project_.allocator});
    if (!document) return document.error();
    const Origin& origin = types_.origins_.emplace_back(Origin{*std::move(document)});
    const Value defaults = origin.document.root();
    if (!is_struct(defaults)) {
        return Diagnostic{"wrong-kind", "a type's defaults are a struct, such as `(speed: 1.0)`",
                          defaults.place()};
    }
    FieldReader report = FieldReader::lenient(origin.document, project_.max_diagnostics);
    add_draft(definition.name, origin, defaults, report);
    for (Diagnostic& found : report.finish()) types_.warnings.push_back(std::move(found));
    return report.status();
}

void TypeReader::read_rules() {
    std::vector<std::string> folders;
    folders.reserve(text_.schema_folders.size() + project_.schema_folders.size());
    for (const Value& folder : text_.schema_folders) {
        folders.push_back(project_.full_path(with_forward_slashes(folder.get_or(""))));
    }
    folders.insert(folders.end(), project_.schema_folders.begin(), project_.schema_folders.end());
    for (const PropertyText& text : text_.properties) {
        if (text.name.get_or("") == "active") {
            report_->warn("invalid-value", text.name.span(),
                          "this is ignored: `active` is built in");
            continue;
        }
        PropertyRules& rules = types_.rules_.emplace_back();
        rules_[text.name.get_or("")] = &rules;
        rules.doc = text.doc;
        rules.is_saved = text.is_saved;
        rules.has_schema = static_cast<bool>(text.schema);
        read_old_names(text, rules);
        if (!rules.has_schema) continue;
        if (!types_.schemas_) types_.schemas_.emplace(*project_.files, folders);
        const Result<SchemaType> type =
            types_.schemas_->find(text.schema.get_or(""), project_.full_path(project_file_name));
        rules.schema = *type;
        if (type) continue;
        // A schema changes no value, so a game still runs with one that is lost or broken.
        const Diagnostic& error = type.error();
        const bool is_lost = error.code == "schema-not-found";
        Diagnostic* warning = report_->warn(is_lost ? error.code : "bad-schema", text.schema.span(),
                                            is_lost ? error.message : "this schema cannot be used");
        if (warning == nullptr) continue;
        warning->notes = is_lost ? error.notes : std::vector<Note>{{error.message, error.place}};
    }
}

void TypeReader::read_old_names(const PropertyText& text, PropertyRules& rules) {
    for (const Value& old : text.was) {
        const auto [known, is_new] = new_names_.emplace(old.get_or(""), text.name.get_or(""));
        if (is_new || known->second == text.name.get_or("")) {
            rules.was.push_back(old.get_or(""));
            continue;
        }
        const std::string_view other = known->second;
        report_->warn("invalid-value", old.span(), [&] {
            return "this is ignored: it is already an old name of " + in_backticks(other);
        });
    }
}

void TypeReader::add_draft(std::string_view name, const Origin& origin, const Value& defaults,
                           FieldReader& report) {
    const auto [known, is_new] = drafts_by_name_.emplace(name, drafts_.size());
    if (is_new) drafts_.push_back({types_.names_.emplace_back(name)});
    std::vector<DeclaredProperty>& properties = drafts_[known->second].properties;
    properties.clear();
    SchemaWarner schemas(origin.document, report);
    for (const auto [property, value] : defaults.fields()) {
        if (property == "active" && !report.expect(value, Kind::boolean, property)) continue;
        const auto rules = rules_.find(property);
        const DeclaredProperty& added = properties.emplace_back(
            project_.key(property), origin, value, rules != rules_.end() ? rules->second : nullptr,
            value.kind() == Kind::structure
                ? project_.shape_number(project_.key(property), shape_signature(value))
                : std::uint8_t{0});
        schemas.validate(value, added.rules().schema);
    }
}

TypeReader::Draft* TypeReader::draft_named(const Value& name) {
    const auto found = drafts_by_name_.find(name.get_or(""));
    if (found != drafts_by_name_.end()) return &drafts_[found->second];
    report_->warn("unknown-type", name.span(), [&] {
        return "there is no type " + in_backticks(name.get_or("")) +
               types_.hint_for(name.get_or(""));
    });
    return nullptr;
}

// What a type includes is made before it.
Result<> TypeReader::make_with_includes(Draft& first) {
    if (first.state == Draft::State::made) return {};
    std::vector<std::pair<Draft*, std::size_t>> open{{&first, 0}};
    while (!open.empty()) {
        auto& [draft, next] = open.back();
        draft->state = Draft::State::open;
        if (next == draft->includes.size()) {
            if (Result<> made = make_type(*draft); !made) return made;
            open.pop_back();
            continue;
        }
        const Value& name = draft->includes[next++];
        Draft* included = draft_named(name);
        if (included == nullptr || included->state == Draft::State::made) continue;
        if (included->state == Draft::State::open) {
            std::vector<std::string> cycle;
            for (const auto& step : open) {
                if (step.first == included || !cycle.empty()) cycle.emplace_back(step.first->name);
            }
            return Diagnostic{"include-cycle", "a type includes itself: " + chain_of(cycle),
                              name.place()};
        }
        open.emplace_back(included, 0);
    }
    return {};
}

Result<> TypeReader::make_type(Draft& draft) {
    PieceType& type = types_.types_.emplace_back(PieceType{types_.unknown_type().properties, true});
    HashMap<std::string_view, std::size_t> bits;
    bits.emplace("active", active_bit);
    const auto lay_over = [&](const DeclaredProperty& property) {
        const auto [known, is_new] = bits.emplace(property.key().name(), type.properties.size());
        if (is_new) {
            type.properties.push_back(property);
        } else if (!property.is_built_in()) {
            type.properties[known->second] = property;
        }
    };
    for (const Value& name : draft.includes) {
        if (types_.find(name.get_or("")) == nullptr) continue;
        PieceType* included = types_.types_by_name_.at(name.get_or(""));
        included->included_by.push_back(&type);
        included_properties_ += included->properties.size();
        if (included_properties_ > most_included_properties) {
            return Diagnostic{"too-large",
                              "the types include more than 1,000,000 properties in all",
                              name.place()};
        }
        std::for_each(included->properties.begin(), included->properties.end(), lay_over);
    }
    std::for_each(draft.properties.begin(), draft.properties.end(), lay_over);
    for (const DeclaredProperty& property : type.properties) {
        for (const std::string_view old : property.rules().was) {
            if (!bits.contains(old)) type.renamed.emplace(old, property.key());
        }
    }
    draft.state = Draft::State::made;
    types_.types_by_name_[draft.name] = &type;
    if (!add_prototype(type, draft.name)) return out_of_memory();
    return {};
}

bool TypeReader::add_prototype(PieceType& type, std::string_view name) {
    Prototype* prototype = types_.prototypes_.make(&type, name, type.properties.size());
    if (prototype == nullptr) return false;
    for (const DeclaredProperty& property : type.properties) {
        if (!types_.prototypes_.add(*prototype, property.key(), property.cell())) return false;
    }
    type.prototype = prototype;
    return true;
}

void TypeReader::report_unused_rules() {
    if (rules_.empty()) return;
    HashMap<std::string_view, bool> declared;
    std::vector<std::string_view> names;
    for (const Draft& draft : drafts_) {
        for (const DeclaredProperty& property : draft.properties) {
            if (declared.emplace(property.key().name(), true).second)
                names.push_back(property.key().name());
        }
    }
    for (const PropertyText& text : text_.properties) {
        const std::string_view name = text.name.get_or("");
        if (name == "active" || declared.contains(name)) continue;
        report_->warn("unknown-property", text.name.span(), [&] {
            Suggestion suggestion(name);
            for (const std::string_view known : names) suggestion.consider(known);
            return "no type has the property " + in_backticks(name) + suggestion.hint();
        });
    }
}

}  // namespace rondo::detail::inline scenes
