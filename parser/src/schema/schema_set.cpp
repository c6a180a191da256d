#include "schema/schema_set.h"

#include "rondo/detail/heap_guard.h"
#include "rondo/detail/quoting.h"
#include "rondo/detail/schema_tools.h"
#include "schema/schema_reader.h"

namespace rondo {
namespace detail {
namespace {

// "game" for "game::Pet", and nothing for "Pet".
std::string_view module_of(std::string_view name) noexcept {
    const std::size_t colons = name.substr(0, name.find('<')).rfind("::");
    return name.substr(0, colons == std::string_view::npos ? 0 : colons);
}

bool take_prefix(std::string_view& text, std::string_view prefix) noexcept {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::unique_ptr<SchemaDefinition> read_definition(std::string_view name, Result<Document> schema) {
    auto definition = std::make_unique<SchemaDefinition>();
    definition->name = name;
    if (schema) {
        definition->document = *std::move(schema);
        definition->status = read_schema(*definition);
    } else {
        definition->status = schema.error();
    }
    return definition;
}

Result<SchemaType> linked_type(const SchemaSet& set, SchemaDefinition& definition) {
    if (const Result<> linked = link_schema(set, definition); !linked) return linked.error();
    return definition.root;
}

}  // namespace

SchemaDefinition& SchemaSet::keep(std::unique_ptr<SchemaDefinition> definition) {
    SchemaDefinition& kept = *definitions_.emplace_back(std::move(definition));
    const std::string_view name = kept.name;
    if (!name.empty()) by_name_.emplace(std::pair(last_segment(name), name), &kept);
    return kept;
}

SchemaDefinition* SchemaSet::named(std::string_view name) const {
    const auto found = by_name_.find({last_segment(name), name});
    return found != by_name_.end() ? found->second : nullptr;
}

// `ron2` names a file by the type's full path, but writes a reference as the Rust source spells it:
// relative to its module, or as a `use` has shortened it. Before a lone name it puts the crate's.
SchemaDefinition* SchemaSet::meant_by(std::string_view written, std::string_view from) const {
    if (SchemaDefinition* exact = named(written)) return exact;
    std::string_view path = written.substr(0, written.find('<'));
    if (SchemaDefinition* generic = named(path)) return generic;

    const std::string_view named_by = from.empty() ? path : from;
    const std::string_view crate = named_by.substr(0, named_by.find("::"));
    const std::string in_crate = std::string(crate) + "::";
    std::string_view module = take_prefix(path, "crate::") ? crate : module_of(from);
    take_prefix(path, in_crate);
    take_prefix(path, "self::");
    while (take_prefix(path, "super::")) module = module_of(module);
    const std::string ending = "::" + std::string(path);
    if (SchemaDefinition* relative = named(std::string(module) + ending)) return relative;
    SchemaDefinition* nearby = only_one_ending_in(ending, in_crate);
    return nearby != nullptr ? nearby : only_one_ending_in(ending, {});
}

SchemaDefinition* SchemaSet::only_one_ending_in(std::string_view path,
                                                std::string_view start) const {
    const std::string_view last = last_segment(path);
    SchemaDefinition* found = nullptr;
    for (auto at = by_name_.lower_bound({last, start}); at != by_name_.end(); ++at) {
        if (at->first.first != last || !at->first.second.starts_with(start)) break;
        if (!at->first.second.ends_with(path)) continue;
        if (found != nullptr) return nullptr;
        found = at->second;
    }
    return found;
}

std::string SchemaSet::hint_for(std::string_view misspelt) const {
    Suggestion suggestion(misspelt);
    for (const char* built_in : {"rondo::Any", "rondo::Asset", "rondo::Ref", "rondo::Bytes"}) {
        suggestion.consider(built_in);
    }
    for (const auto& [key, definition] : by_name_) {
        if (key.first == last_segment(misspelt)) {
            return "; did you mean " + in_backticks(key.second) + "?";
        }
        suggestion.consider(key.second);
    }
    return suggestion.hint();
}

SchemaSet& SchemaAccess::set(Schemas& schemas) {
    if (!schemas.set_) schemas.set_ = std::make_unique<SchemaSet>();
    return *schemas.set_;
}

Result<> add_found_schema(Schemas& schemas, std::string_view type_name,
                          Result<Document> schema) RONDO_TRY {
    SchemaSet& set = SchemaAccess::set(schemas);
    if (set.named(type_name) != nullptr) return {};
    auto definition = read_definition(type_name, std::move(schema));
    if (definition->status.error().code == out_of_memory().code) return out_of_memory();
    set.keep(std::move(definition));
    return {};
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace detail

Schemas::Schemas() noexcept = default;
Schemas::Schemas(Schemas&& other) noexcept = default;
Schemas& Schemas::operator=(Schemas&& other) noexcept = default;
Schemas::~Schemas() = default;

Result<> Schemas::add(std::string_view type_name, Document schema) RONDO_TRY {
    detail::SchemaSet& set = detail::SchemaAccess::set(*this);
    if (type_name.empty() || set.named(type_name) != nullptr) {
        return Diagnostic{"bad-schema",
                          type_name.empty() ? "a type's name cannot be empty"
                                            : "there is a schema for " +
                                                  detail::in_backticks(type_name) + " already",
                          {std::string(schema.file())}};
    }
    auto definition = detail::read_definition(type_name, std::move(schema));
    if (!definition->status) return definition->status;
    set.keep(std::move(definition));
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<SchemaType> Schemas::find(std::string_view type_name) RONDO_TRY {
    const detail::SchemaSet& set = detail::SchemaAccess::set(*this);
    if (detail::SchemaDefinition* definition = set.named(type_name)) {
        return detail::linked_type(set, *definition);
    }
    return Diagnostic{"schema-not-found", "there is no schema for the type " +
                                              detail::in_backticks(type_name) +
                                              set.hint_for(type_name)};
}
RONDO_OR_OUT_OF_MEMORY

Result<SchemaType> Schemas::add_unnamed(Document schema) RONDO_TRY {
    detail::SchemaSet& set = detail::SchemaAccess::set(*this);
    return detail::linked_type(set, set.keep(detail::read_definition({}, std::move(schema))));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
