// What reading, writing and writing back must agree on: where serde expects each part of a value.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rondo/bind.h"
#include "rondo/detail/inlining.h"
#include "storage.h"

namespace rondo::detail::binding {

// Where a value is written. With `shared`, `node` is the variant around it, whose parentheses are
// also the value's own: `Circle(radius: 1.0)`.
struct Location {
    const Node* node = nullptr;
    bool shared = false;
};

constexpr bool is_nested(Shape shape) noexcept { return shape >= Shape::structure; }

constexpr bool has_fields(Shape shape) noexcept {
    return shape >= Shape::structure && shape <= Shape::flat_struct;
}
constexpr bool is_variant(Shape shape) noexcept {
    return shape >= Shape::variant && shape <= Shape::adjacently_tagged;
}
constexpr bool is_tagged(Shape shape) noexcept {
    return shape == Shape::internally_tagged || shape == Shape::adjacently_tagged;
}
constexpr bool is_string_map(const BoundType& type) noexcept {
    return type.shape == Shape::map && type.key->shape == Shape::string;
}

inline constexpr MemberRules no_rules{};

inline const MemberRules& rules_of(const BoundType& type, std::size_t index) noexcept {
    const bool has_rules = type.rules != nullptr && type.rules->members != nullptr;
    return has_rules ? type.rules->members[index] : no_rules;
}

inline std::span<const char* const> aliases_of(const MemberRules& rules) noexcept {
    return {rules.aliases, rules.alias_count};
}
bool is_alias(const MemberRules& rules, std::string_view name) noexcept;
// The member with this name or alias, or `type.count`.
std::uint32_t find_named(const BoundType& type, std::string_view name) noexcept;

// The name of the variant that a value is. A variant may be named like a keyword, as `Flip::None`.
std::string_view variant_name(const Value& value) noexcept;

// A std::vector<std::byte> in its other form: a list of numbers.
extern const BoundType byte_list_type;

// Whether a type can share a variant's parentheses. Any other is the one item inside them.
constexpr bool can_share(Shape shape) noexcept {
    return shape == Shape::unit ||
           (is_nested(shape) && shape != Shape::list && shape != Shape::map &&
            shape != Shape::variant && shape != Shape::flat_struct);
}

inline bool has_positional_items(const Node* node) noexcept {
    return node->kind() >= Kind::unit && node->kind() <= Kind::tuple;
}

inline bool is_struct_or_empty(const Node* node) noexcept {
    return node->kind() == Kind::structure ||
           (has_positional_items(node) && node->extent.extra == 1);
}

inline std::size_t count_nodes(const Node* container) noexcept {
    if ((container->tag & Node::flat) != 0) return container->extent.extra - 1;
    std::size_t count = 0;
    const Node* const end = container->next();
    for (const Node* item = container + 1; item != end; item = item->next(), ++count) {
        // Each step waits for the one before, and their lengths follow no pattern.
        for (std::size_t line = 0; line < 5; ++line) prefetch(item, 4096 + (line * 64));
    }
    return count;
}

// The `x` of `Name(x)`, or null.
inline const Node* sole_item(const Node* node) noexcept {
    if (!has_positional_items(node) || node->extent.extra == 1) return nullptr;
    return node[1].next() == node->next() ? node + 1 : nullptr;
}

// For the types that serde reads without knowing what to expect. In a variant's parentheses such a
// value may share them, `V(a: 1)`, or be their one item, `V((a: 1))`.
inline Location outside_parentheses(Location location) noexcept {
    const Node* item = location.shared ? sole_item(location.node) : nullptr;
    return item != nullptr ? Location{item} : location;
}

struct Part {
    const BoundType& type;
    void* object;
};

// An item of a tuple, an array or a newtype.
inline Part part_of(const BoundType& type, const void* object, std::size_t index) noexcept {
    char* const bytes = static_cast<char*>(const_cast<void*>(object));
    if (type.shape == Shape::array) return {*type.item, bytes + (index * type.item->size)};
    const BoundMember& member = type.members[index];
    if (type.get == nullptr) return {*member.type, member.in(bytes)};
    return {*member.type, const_cast<void*>(type.get(object, index))};
}

// What an optional, box or variant holds.
struct Held {
    void* object;
    std::size_t index;
};

inline Held held_by(const BoundType& type, const void* object) {
    std::size_t index = 0;
    const void* item = type.get(object, index);
    return {const_cast<void*>(item), index};
}

enum class VariantForm : std::uint8_t { unit, fields, newtype };

struct Payload {
    VariantForm form;
    Part part;
};

VariantForm form_of(const BoundMember& alternative) noexcept;
const BoundType& payload_type(const BoundMember& alternative) noexcept;
Payload payload_of(const BoundMember& alternative, void* object) noexcept;

// Whether an adjacently tagged value may be its tag alone.
inline bool may_lack_content(const Payload& payload) noexcept {
    return payload.form == VariantForm::unit || payload.part.type.shape == Shape::optional;
}

// Where to read the content of an alternative whose name is not written before it. Serde may name
// the content's parentheses after the variant or the alternative, so they count as shared.
Location content_location(const Tree* tree, const BoundType& variant, std::size_t index,
                          Location location) noexcept;

// The type inside all the newtypes, optionals, pointers and conversions around it.
const BoundType& leaf_of(const BoundType& type) noexcept;
// Whether a type's numbers are floats, in its lists and arrays too.
bool has_single_precision(const BoundType& type) noexcept;

// Serde reads untagged and internally tagged variants, and flattened fields, into a buffer before
// it knows their types. Such a value, with all inside it, is called buffered here. The buffer has
// no place for a struct's name or a newtype's parentheses, so serde cannot read those, though it
// writes them. It also needs no `Some`. Rondo reads both forms, and writes the one that serde
// reads.
//
// Whether a buffered newtype can go without parentheses, and still be told from one that has them.
bool may_go_bare(const BoundType& newtype) noexcept;
// Whether a buffered newtype is written without its parentheses at `node`.
bool is_buffered_bare(const Tree* tree, const BoundType& newtype, const Node* node) noexcept;

enum class OptionForm : std::uint8_t { invalid, none, some, implicit };

struct WrittenOption {
    OptionForm form;
    Location inner;
};

WrittenOption find_option(const Tree* tree, Location location, Extensions extensions) noexcept;

// Whether the text of `object` could begin with `None` or `Some`, so that an optional which holds
// it needs its own `Some` even under `implicit_some`.
bool looks_like_option(const BoundType& type, const void* object, bool shared,
                       Extensions extensions, std::uint32_t depth);

// The bits of an integer or enum of `size` bytes, without sign extension.
std::uint64_t load_bits(const void* object, std::size_t size) noexcept;
std::int64_t load_signed(const void* object, std::size_t size) noexcept;
void store_bits(void* object, std::size_t size, std::uint64_t bits) noexcept;

// Null for a value that has no name.
const BoundMember* find_enumerator(const BoundType& type, const void* object) noexcept;

// The document's and the caller's together.
Extensions extensions_for(const Value& value, const BindOptions& options) noexcept;

// Lets a lambda be called through a table.
template <class Function>
ItemFiller filler_of(Function& function) noexcept {
    return {[](void* context, void* key, void* item) -> bool {
                return (*static_cast<Function*>(context))(key, item);
            },
            &function};
}

template <class Function>
ItemViewer viewer_of(Function& function) noexcept {
    return {[](void* context, const void* key, const void* item) -> bool {
                return (*static_cast<Function*>(context))(key, item);
            },
            &function};
}

}  // namespace rondo::detail::binding
