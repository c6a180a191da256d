// The rules follow the places where parser/src/bind/object_reader.cpp asks for an extension.
#include "level_file/extensions.h"

#include <utility>
#include <vector>

#include "hash_tables.h"
#include "level_file/refs.h"
#include "rondo/detail/new_value.h"
#include "rondo/detail/quoting.h"

namespace rondo::detail::inline scenes {
namespace {

// `Name(...)` or `Some(...)`, whose parentheses `unwrap_variant_newtypes` shares with the content.
bool may_be_variant_with_content(const Value& value) {
    return value.kind() == Kind::some || (value.kind() != Kind::name && !value.name().empty());
}

// The `x` of `(x)`, `Name(x)` or `Some(x)`.
Value only_item(const Value& value) {
    const bool has_items = value.kind() == Kind::tuple || value.kind() == Kind::some;
    return has_items && value.size() == 1 ? *value.begin() : Value();
}

// A struct or a tuple of any form. A bare name may be a unit struct.
bool may_be_struct(const Value& value) {
    const Kind kind = value.kind();
    return kind == Kind::name || kind == Kind::unit || kind == Kind::structure ||
           (kind == Kind::tuple && !is_ref(value));
}

// The extension that may change how this one value is read, not counting the values inside it.
std::string_view deciding_extension(const Value& value, Extensions from, Extensions to) {
    // Any value at all may be a newtype that is written without its name and parentheses.
    if (from.unwrap_newtypes && !to.unwrap_newtypes) return "unwrap_newtypes";
    if (is_ref(value)) return {};
    if (to.unwrap_newtypes && !from.unwrap_newtypes && value.kind() == Kind::tuple &&
        only_item(value)) {
        return "unwrap_newtypes";
    }
    if (from.unwrap_variant_newtypes != to.unwrap_variant_newtypes &&
        may_be_variant_with_content(value) &&
        (from.unwrap_variant_newtypes || may_be_struct(only_item(value)))) {
        return "unwrap_variant_newtypes";
    }
    if (to.explicit_struct_names && !from.explicit_struct_names && may_be_struct(value) &&
        value.name().empty()) {
        return "explicit_struct_names";
    }
    return {};
}

struct Mismatch {
    Value value{};
    std::string_view extension{};
};

Mismatch first_mismatch(const Value& value, Extensions to) {
    const Extensions from = extensions_of(value);
    if (from == to) return {};
    for (const Value inner : value.subtree()) {
        const std::string_view extension = deciding_extension(inner, from, to);
        if (!extension.empty()) return {inner, extension};
    }
    return {};
}

// Whether the two are spelt alike, not counting the values inside them.
bool has_same_form(const Value& value, const Value& example) {
    if (!example) return false;
    if (value.kind() < Kind::none) return example.kind() < Kind::none;
    if (value.kind() == Kind::none && example.kind() == Kind::some) return true;
    return value.kind() == example.kind() &&
           (value.kind() == Kind::name || value.name() == example.name());
}

// Whether each part of `value` has a part of the same form in `example`. The first item of a list
// and the first entry of a map stand for all.
bool has_shape_of(const Value& value, const Value& example) {
    HashMap<std::pair<std::uint32_t, std::string_view>, Value> example_fields;
    for (const Value inner : example.subtree()) {
        for (const Field field : inner.fields()) {
            example_fields[{inner.id(), field.name}] = field.value;
        }
    }
    for (std::vector<std::pair<Value, Value>> pending{{value, example}}; !pending.empty();) {
        const auto [part, model] = pending.back();
        pending.pop_back();
        if (!has_same_form(part, model) || (model.empty() && !part.empty())) return false;
        auto position = model.begin();
        for (const Value item : part) {
            if (part.kind() == Kind::structure) {
                pending.emplace_back(item, example_fields[{model.id(), item.field_name()}]);
                continue;
            }
            if (position == model.end()) return false;
            pending.emplace_back(item, *position);
            if (part.kind() == Kind::tuple) ++position;
        }
        for (const Entry entry : part.entries()) {
            pending.emplace_back(entry.key, (*model.entries().begin()).key);
        }
    }
    return true;
}

// Rondo gives every type this property, and knows that it is a plain boolean.
bool is_active_flag(const Value& value) {
    return value.field_name() == "active" && value.kind() == Kind::boolean;
}

}  // namespace

Result<> require_same_meaning_as(const Value& value, Extensions to, const Value& example) {
    const auto [part, extension] = first_mismatch(value, to);
    if (!part || is_active_flag(value) || has_shape_of(value, example)) return {};
    return Diagnostic{"extension-mismatch",
                      in_backticks(part.text(), 40) +
                          " could change its meaning on the way into another file, because only "
                          "one of the two enables " +
                          in_backticks(extension),
                      part.place()};
}

Result<> require_same_meaning(const Value& value, Extensions to, const Value& example) {
    if (extensions_of(value) == to) return {};
    const bool is_safe = is_active_flag(example) || !first_mismatch(example, to).value;
    return require_same_meaning_as(value, to, is_safe ? example : Value());
}

}  // namespace rondo::detail::inline scenes
