#include "storage/part_type.h"

#include <algorithm>

#include "rondo/detail/quoting.h"
#include "rondo/detail/schema_tools.h"
#include "rondo/parser.h"
#include "storage/cell.h"

namespace rondo::detail::inline scenes {
namespace {

template <class Named>
bool answers_to(const Named& named, std::string_view name) {
    return named.name == name ||
           std::find(named.was.begin(), named.was.end(), name) != named.was.end();
}

Value example_inside(const Value& outer, const PropertyStep& step, std::string_view variant) {
    const Value example = through_some(outer);
    if (!example.name().empty() && !variant.empty() && example.name() != variant) return {};
    if (example.kind() != Kind::list && example.kind() != Kind::map) {
        return step_into(example, step);
    }
    return !example.empty() && has_alike_items(example) ? *example.begin() : Value();
}

}  // namespace

PartType::PartType(const DeclaredProperty* declared) {
    if (declared == nullptr) return;
    example_ = value_of(declared->cell());
    if (declared->rules().schema) types_.push_back(declared->rules().schema);
}

PartType::Types PartType::containers(std::string_view variant) const {
    Types all = types_;
    const auto add = [&](SchemaType type) {
        if (type && std::find(all.begin(), all.end(), type) == all.end()) all.push_back(type);
    };
    // NOLINTNEXTLINE(modernize-loop-convert): the loop adds types.
    for (std::size_t next = 0; next < all.size(); ++next) {
        const SchemaType type = all[next];
        // A header may let a newtype go without its parentheses.
        const bool is_newtype = type.kind() == SchemaKind::tuple && type.items().size() == 1;
        if (type.kind() == SchemaKind::option || is_newtype) add(type.items()[0]);
        for (const SchemaVariant& each : type.variants()) {
            if (type.is_untagged() || variant.empty() || answers_to(each, variant))
                add(each.content);
        }
        for (const SchemaField& field : type.fields()) {
            if (field.is_flattened) add(field.type);
        }
    }
    return all;
}

void PartType::enter(const PropertyStep& step, std::string_view variant) {
    const bool is_struct = through_some(example_).kind() == Kind::structure;
    example_ = example_inside(example_, step, variant);
    is_known_field_ = is_struct && example_;
    const Types outer = containers(variant);
    types_.clear();
    for (const SchemaType type : outer) {
        const std::span<const SchemaType> items = type.items();
        if (type.kind() == SchemaKind::map || (type.kind() == SchemaKind::list && !step.is_named)) {
            types_.push_back(items.back());
        } else if (type.kind() == SchemaKind::tuple && step.position < items.size()) {
            types_.push_back(items[step.position]);
        }
        for (const SchemaField& field : type.fields()) {
            if (field.is_flattened || !step.is_field() || !answers_to(field, step.name)) continue;
            types_.push_back(field.type);
            is_known_field_ = is_known_field_ || field.name == step.name;
        }
    }
}

void PartType::enter_item() { enter({.position = 0}, {}); }

std::string_view PartType::current_name(std::string_view name) const {
    std::string_view current = name;
    for (const SchemaType type : containers({})) {
        for (const SchemaField& field : type.fields()) {
            if (field.name == name) return name;
            if (answers_to(field, name)) current = field.name;
        }
    }
    return current;
}

std::string PartType::unknown_field_in(const Cell& value) const {
    const Value written = value_of(value);
    if (!written || count_values(written) == 1) return {};
    const Document& document = value.second.origin->document;
    constexpr std::size_t most_warnings = 16;
    Collector found(document.text(), {}, most_warnings);
    if (types_.size() == 1) {
        SchemaWarner(document, found).validate(written, types_[0]);
    } else if (types_.empty() && example_) {
        ShapeWarner(found).compare(written, DefaultShape(example_));
    }
    for (const Diagnostic& warning : found.take()) {
        if (warning.code == "unknown-field") return warning.message;
    }
    return {};
}

Result<> PartType::check(const Cell& value, std::string_view subject) const {
    const DefaultKind kind(example_);
    if (example_ ? kind.takes(value) : types_.empty()) return {};
    if (types_.empty()) return Diagnostic{"wrong-kind", kind.mismatch(subject, kind_of(value))};

    // A schema can judge only a value that has a text.
    Parser parser;
    Writer out({.style = Style::compact});
    Result<Value> written = value_of(value);
    if (is_packed(value)) {
        write_packed(out, value);
        written = out.text() ? parser.parse(*out.text()) : out.text().error();
        if (!written) return written.error();
    }
    const auto fits = [&](SchemaType type) { return fits_schema(*written, type); };
    if (std::any_of(types_.begin(), types_.end(), fits)) return {};
    return Diagnostic{"wrong-kind", in_backticks(written->text(), 40) +
                                        " does not fit the schema of " + in_backticks(subject)};
}

}  // namespace rondo::detail::inline scenes
