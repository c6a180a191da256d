// The attributes that a declaration can give to a type or an item, such as `alias("hp")`. Not API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "rondo/detail/bind_table.h"

namespace rondo::detail {

// An item that has more than a name and `required` or `newtype`.
struct RuledMember {
    constexpr RuledMember(BoundMember plain = {}) : member(plain) {}

    BoundMember member;
    MemberRules rules{};
};

// The type at the head of a declaration, with its attributes.
struct RuledHead {
    constexpr RuledHead(const char* spelling = "") : name(spelling) {}

    const char* name;
    const char* style = nullptr;  // of rename_all()
    TypeRules rules{};
    bool is_untagged = false;
    bool skips_defaults = false;
};

enum class AttributeKind : std::uint8_t {
    name,
    required,
    newtype,
    alias,
    doc,
    at_least,
    at_most,
    flatten,
    skip_default,
    rename_all,
    untagged,
    tag,
    content,
};

template <AttributeKind kind>
struct Attribute {
    const char* text = nullptr;
    double number = 0;
};

// Whatever is no Attribute is the name in the text.
template <class T>
inline constexpr AttributeKind kind_of_attribute = AttributeKind::name;
template <AttributeKind kind>
inline constexpr AttributeKind kind_of_attribute<Attribute<kind>> = kind;

namespace attributes {
using Text = const char*;
inline constexpr Attribute<AttributeKind::required> required;
inline constexpr Attribute<AttributeKind::newtype> newtype;
inline constexpr Attribute<AttributeKind::flatten> flatten;
inline constexpr Attribute<AttributeKind::skip_default> skip_default;
inline constexpr Attribute<AttributeKind::untagged> untagged;
constexpr Attribute<AttributeKind::alias> alias(Text name) { return {name}; }
constexpr Attribute<AttributeKind::doc> doc(Text text) { return {text}; }
constexpr Attribute<AttributeKind::rename_all> rename_all(Text style) { return {style}; }
constexpr Attribute<AttributeKind::tag> tag(Text field) { return {field}; }
constexpr Attribute<AttributeKind::content> content(Text field) { return {field}; }
template <class Number>
constexpr Attribute<AttributeKind::at_least> at_least(Number bound) {
    return {nullptr, static_cast<double>(bound)};
}
template <class Number>
constexpr Attribute<AttributeKind::at_most> at_most(Number bound) {
    return {nullptr, static_cast<double>(bound)};
}
}  // namespace attributes

// Gives an attribute to an item of a declaration of this shape.
template <Shape shape, class Member, class Given>
constexpr void give_to_item(BoundMember& member, [[maybe_unused]] Member& whole, Given given) {
    constexpr AttributeKind kind = kind_of_attribute<Given>;
    if constexpr (kind == AttributeKind::name) {
        const std::string_view name = static_cast<const char*>(given);
        member.name_data = name.data();
        member.name_size = static_cast<std::uint32_t>(name.size());
        member.is_renamed = true;
    } else if constexpr (kind == AttributeKind::required) {
        static_assert(shape == Shape::structure || shape == Shape::tuple,
                      "`required` is for a field");
        member.marked = true;
    } else if constexpr (kind == AttributeKind::newtype) {
        static_assert(shape == Shape::variant, "`newtype` is for an item of RONDO_VARIANT");
        member.marked = true;
    } else {
        static_assert(kind < AttributeKind::rename_all,
                      "rename_all, untagged, tag and content go with the type: (Type, untagged)");
        static_assert(shape != Shape::tuple, "the items of RONDO_TUPLE take no attributes");
        static_assert(shape == Shape::structure || kind <= AttributeKind::doc,
                      "at_least, at_most, flatten and skip_default are for RONDO_STRUCT's fields");
        MemberRules& rules = whole.rules;
        if (kind == AttributeKind::alias) rules.aliases[rules.alias_count++] = given.text;
        if (kind == AttributeKind::doc) rules.doc = given.text;
        if (kind == AttributeKind::at_least) rules.least = {given.number, true};
        if (kind == AttributeKind::at_most) rules.most = {given.number, true};
        if (kind == AttributeKind::flatten) rules.is_flattened = true;
        if (kind == AttributeKind::skip_default) rules.skips_default = true;
    }
}

// An item that was written in parentheses. It stays a BoundMember if that can hold all it was
// given, so that a declaration without rules does not pay for them.
template <Shape shape, class... Given>
constexpr auto item_with(BoundMember member, Given... given) {
    if constexpr (((kind_of_attribute<Given> <= AttributeKind::newtype) && ...)) {
        (detail::give_to_item<shape>(member, member, given), ...);
        return member;
    } else {
        static_assert(
            (std::size_t{kind_of_attribute<Given> == AttributeKind::alias} + ...) <= max_aliases,
            "an item takes at most 8 aliases");
        RuledMember ruled = member;
        (detail::give_to_item<shape>(ruled.member, ruled, given), ...);
        return ruled;
    }
}

template <Shape shape, class Given>
constexpr void give_to_head(RuledHead& head, Given given) {
    constexpr AttributeKind kind = kind_of_attribute<Given>;
    if constexpr (kind == AttributeKind::name) {
        head.name = given;
    } else {
        static_assert(kind == AttributeKind::doc || kind >= AttributeKind::skip_default,
                      "this attribute goes with an item, and not with the type");
        static_assert(kind != AttributeKind::skip_default || shape == Shape::structure,
                      "skip_default is for RONDO_STRUCT");
        static_assert(kind < AttributeKind::untagged || shape == Shape::variant,
                      "untagged, tag and content are for RONDO_VARIANT");
        if (kind == AttributeKind::doc) head.rules.doc = given.text;
        if (kind == AttributeKind::tag) head.rules.tag = given.text;
        if (kind == AttributeKind::content) head.rules.content = given.text;
        if (kind == AttributeKind::rename_all) head.style = given.text;
        if (kind == AttributeKind::untagged) head.is_untagged = true;
        if (kind == AttributeKind::skip_default) head.skips_defaults = true;
    }
}

// A type that was written in parentheses.
template <Shape shape, class... Given>
constexpr RuledHead head_with(const char* spelling, Given... given) {
    RuledHead head = spelling;
    (detail::give_to_head<shape>(head, given), ...);
    return head;
}

// One of the styles of serde's `rename_all`.
struct NameStyle {
    enum class Letters : std::uint8_t { unknown, lower, upper, pascal_case, camel_case };

    Letters letters = Letters::unknown;
    char separator = 0;
};

template <class Text>
constexpr NameStyle name_style(Text name) {
    using Letters = NameStyle::Letters;
    if (name == "lowercase") return {Letters::lower};
    if (name == "UPPERCASE") return {Letters::upper};
    if (name == "PascalCase") return {Letters::pascal_case};
    if (name == "camelCase") return {Letters::camel_case};
    if (name == "snake_case") return {Letters::lower, '_'};
    if (name == "SCREAMING_SNAKE_CASE") return {Letters::upper, '_'};
    if (name == "kebab-case") return {Letters::lower, '-'};
    if (name == "SCREAMING-KEBAB-CASE") return {Letters::upper, '-'};
    return {};
}

// Writes `name` in a style, in at most twice its size, and returns the end. Serde takes a field for
// snake case and a variant for Pascal case. Here a variant may be in either, as C++ enumerators
// are.
constexpr char* put_styled_name(char* out, const char* name, NameStyle style, bool is_field) {
    using Letters = NameStyle::Letters;
    const bool joins_words = style.letters >= Letters::pascal_case;
    const char* const begin = out;
    for (bool starts_word = true; *name != '\0'; starts_word = *name++ == '_') {
        char c = *name;
        if (c == '_') {
            if (is_field && !joins_words) *out++ = style.separator == '-' ? '-' : '_';
            continue;
        }
        const bool is_upper = c >= 'A' && c <= 'Z';
        const bool is_lower = c >= 'a' && c <= 'z';
        if (!is_field && style.separator != 0 && out != begin &&
            (is_upper || (is_lower && starts_word))) {
            *out++ = style.separator;
        }
        if (style.letters == Letters::camel_case ? out == begin
                                                 : style.letters == Letters::lower && !is_field) {
            if (is_upper) c = static_cast<char>(c - 'A' + 'a');
        } else if (is_lower && (joins_words ? starts_word : style.letters == Letters::upper)) {
            c = static_cast<char>(c - 'a' + 'A');
        }
        *out++ = c;
    }
    return out;
}

}  // namespace rondo::detail
