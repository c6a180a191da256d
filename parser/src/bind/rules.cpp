#include "bind/rules.h"

#include <cstring>
#include <vector>

#include "rondo/owned_value.h"

namespace rondo::detail::binding {
namespace {

// A newtype may hold a list of itself or a pointer to itself, and then has no innermost type.
constexpr int most_layers = 32;

bool is_written_some(const Tree* tree, const Node* node) noexcept {
    if (node->kind() == Kind::some) return true;
    // The length tells `Some(a: 1)` from `r#Some(a: 1)`.
    return (node->kind() == Kind::tuple || node->kind() == Kind::structure) && node->length == 4 &&
           std::memcmp(tree->text + node->begin, "Some", 4) == 0;
}

bool is_option_word(std::string_view name) noexcept { return name == "None" || name == "Some"; }

template <class T>
void store_as(void* object, std::uint64_t bits) noexcept {
    const auto value = static_cast<T>(bits);
    std::memcpy(object, &value, sizeof value);
}

}  // namespace

constinit const BoundType byte_list_type{.shape = Shape::list,
                                         .size = sizeof(std::vector<std::byte>),
                                         .item = &Bound<std::uint8_t>::type,
                                         .fill = ListBinding<std::vector<std::byte>>::fill,
                                         .view = ListBinding<std::vector<std::byte>>::view};

bool is_alias(const MemberRules& rules, std::string_view name) noexcept {
    for (const char* alias : aliases_of(rules)) {
        if (name == alias) return true;
    }
    return false;
}

std::uint32_t find_named(const BoundType& type, std::string_view name) noexcept {
    for (std::uint32_t i = 0; i < type.count; ++i) {
        if (type.members[i].name() == name || is_alias(rules_of(type, i), name)) return i;
    }
    return type.count;
}

std::string_view variant_name(const Value& value) noexcept {
    if (value.kind() == Kind::some) return "Some";
    const bool is_keyword = value.kind() == Kind::none || value.kind() == Kind::boolean ||
                            value.text() == "inf" || value.text() == "NaN";
    return is_keyword ? value.text() : value.name();
}

VariantForm form_of(const BoundMember& alternative) noexcept {
    const Shape shape = alternative.type->shape;
    if (alternative.marked) return VariantForm::newtype;
    if (shape == Shape::unit) return VariantForm::unit;
    const bool has_items =
        shape == Shape::structure || shape == Shape::checked_struct || shape == Shape::tuple;
    return has_items ? VariantForm::fields : VariantForm::newtype;
}

const BoundType& payload_type(const BoundMember& alternative) noexcept {
    const BoundType& type = *alternative.type;
    return type.shape == Shape::newtype && !alternative.marked ? *type.members[0].type : type;
}

Payload payload_of(const BoundMember& alternative, void* object) noexcept {
    const BoundType& type = *alternative.type;
    const bool is_unwrapped = type.shape == Shape::newtype && !alternative.marked;
    return {form_of(alternative), is_unwrapped ? part_of(type, object, 0) : Part{type, object}};
}

Location content_location(const Tree* tree, const BoundType& variant, std::size_t index,
                          Location location) noexcept {
    const BoundMember& alternative = variant.members[index];
    const Node* node = location.node;
    if (location.shared || form_of(alternative) == VariantForm::newtype) return location;
    const std::string_view name = ValueAccess::make(tree, node).name();
    if (!has_fields(alternative.type->shape)) {
        const bool is_tuple =
            alternative.type->shape == Shape::tuple && node->kind() == Kind::tuple;
        return {node, node->kind() == Kind::unit || (is_tuple && name.empty())};
    }
    const std::string_view own =
        variant.shape == Shape::untagged ? variant.name : alternative.name();
    return {node, is_struct_or_empty(node) && (name.empty() || name == own)};
}

const BoundType& leaf_of(const BoundType& type) noexcept {
    const BoundType* inner = &type;
    for (int layer = 0; layer < most_layers; ++layer) {
        const Shape shape = inner->shape;
        if (shape == Shape::newtype) {
            inner = inner->members[0].type;
        } else if (shape == Shape::optional || shape == Shape::box || shape == Shape::converted) {
            inner = inner->item;
        } else {
            break;
        }
    }
    return *inner;
}

bool has_single_precision(const BoundType& type) noexcept {
    const BoundType* leaf = &leaf_of(type);
    for (int layer = 0; layer < most_layers; ++layer) {
        if (leaf->shape != Shape::list && leaf->shape != Shape::array) break;
        leaf = &leaf_of(*leaf->item);
    }
    return leaf->shape == Shape::float32;
}

bool may_go_bare(const BoundType& newtype) noexcept {
    const BoundType& leaf = leaf_of(newtype);
    if (leaf.shape == Shape::tuple || leaf.shape == Shape::array) return leaf.count != 1;
    return !is_nested(leaf.shape) || has_fields(leaf.shape) || is_tagged(leaf.shape) ||
           leaf.shape == Shape::list || leaf.shape == Shape::map || leaf.shape == Shape::variant;
}

bool is_buffered_bare(const Tree* tree, const BoundType& newtype, const Node* node) noexcept {
    if (!may_go_bare(newtype)) return false;
    if (node->kind() != Kind::tuple || sole_item(node) == nullptr) return true;
    const std::string_view name = ValueAccess::make(tree, node).name();
    if (name != newtype.name) return !name.empty();
    const BoundType& leaf = leaf_of(newtype);
    return leaf.shape == Shape::variant && find_named(leaf, name) != leaf.count;
}

WrittenOption find_option(const Tree* tree, Location location, Extensions extensions) noexcept {
    const Node* node = location.shared ? sole_item(location.node) : location.node;
    if (node != nullptr && node->kind() == Kind::none) return {OptionForm::none, {}};
    if (node != nullptr && is_written_some(tree, node)) {
        const bool shared = extensions.unwrap_variant_newtypes;
        return {OptionForm::some, {shared ? node : node + 1, shared}};
    }
    return {extensions.implicit_some ? OptionForm::implicit : OptionForm::invalid, location};
}

bool looks_like_option(const BoundType& type, const void* object, bool shared,
                       Extensions extensions, std::uint32_t depth) {
    if (depth == 0) return true;
    auto item_does = [&](const void* /*key*/, const void* item) {
        return item == nullptr ||
               looks_like_option(*type.item, item, shared, extensions, depth - 1);
    };
    switch (type.shape) {
        case Shape::enumeration: {
            const BoundMember* enumerator = find_enumerator(type, object);
            return enumerator != nullptr && is_option_word(enumerator->name());
        }
        case Shape::variant: {
            const Held held = held_by(type, object);
            return held.object != nullptr && is_option_word(type.members[held.index].name());
        }
        case Shape::untagged: {
            const Held held = held_by(type, object);
            if (held.object == nullptr) return false;
            const Part part = payload_of(type.members[held.index], held.object).part;
            extensions.unwrap_newtypes = true;  // as it mostly is in what is buffered
            return looks_like_option(part.type, part.object, false, extensions, depth - 1);
        }
        case Shape::owned:
            return is_option_word(variant_name(object_at<OwnedValue>(object).value()));
        case Shape::newtype:
        case Shape::tuple:
        case Shape::array: {
            const bool is_bare =
                shared || (type.shape == Shape::newtype && extensions.unwrap_newtypes);
            if (!is_bare || type.count == 0) return false;
            const Part first = part_of(type, object, 0);
            return looks_like_option(first.type, first.object, false, extensions, depth - 1);
        }
        case Shape::optional:
        case Shape::box:
            return item_does(nullptr, held_by(type, object).object);
        case Shape::converted:
            return type.view(object, viewer_of(item_does));
        default:
            return type.shape == Shape::custom;
    }
}

std::uint64_t load_bits(const void* object, std::size_t size) noexcept {
    if (size == 1) return load_as<std::uint8_t>(object);
    if (size == 2) return load_as<std::uint16_t>(object);
    if (size == 4) return load_as<std::uint32_t>(object);
    return load_as<std::uint64_t>(object);
}

std::int64_t load_signed(const void* object, std::size_t size) noexcept {
    const std::size_t spare = 64 - (size * 8);
    return static_cast<std::int64_t>(load_bits(object, size) << spare) >> spare;
}

void store_bits(void* object, std::size_t size, std::uint64_t bits) noexcept {
    if (size == 1) return store_as<std::uint8_t>(object, bits);
    if (size == 2) return store_as<std::uint16_t>(object, bits);
    if (size == 4) return store_as<std::uint32_t>(object, bits);
    store_as<std::uint64_t>(object, bits);
}

const BoundMember* find_enumerator(const BoundType& type, const void* object) noexcept {
    const std::uint64_t bits = load_bits(object, type.size);
    const std::uint64_t mask = UINT64_MAX >> (64 - (type.size * 8));
    for (std::uint32_t i = 0; i < type.count; ++i) {
        if ((type.members[i].value & mask) == bits) return &type.members[i];
    }
    return nullptr;
}

Extensions extensions_for(const Value& value, const BindOptions& options) noexcept {
    const Extensions own = ValueAccess::storage(value)->extensions;
    const Extensions given = options.extensions;
    return {own.implicit_some || given.implicit_some, own.unwrap_newtypes || given.unwrap_newtypes,
            own.unwrap_variant_newtypes || given.unwrap_variant_newtypes,
            own.explicit_struct_names || given.explicit_struct_names};
}

}  // namespace rondo::detail::binding
