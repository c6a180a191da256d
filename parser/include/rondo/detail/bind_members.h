// Makes the table of a declared type from its declaration. Not API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "rondo/detail/bind_declare.h"
#include "rondo/detail/bind_table.h"

namespace rondo::detail {

// The members of a type with rename_all(), and the letters of their names.
template <class T>
struct StyledMembers {
    static constexpr const auto& declared = declaration<T>;
    static constexpr NameStyle style = name_style(std::string_view(declared.head.style));
    static_assert(style.letters != NameStyle::Letters::unknown,
                  "rename_all takes lowercase, UPPERCASE, PascalCase, camelCase, snake_case, "
                  "SCREAMING_SNAKE_CASE, kebab-case or SCREAMING-KEBAB-CASE");

    static constexpr std::size_t room() {
        std::size_t size = 1;
        for (const BoundMember& member : declared.members) size += 2 * member.name_size;
        return size;
    }
    struct Names {
        char letters[room()];
        std::uint32_t starts[declared.count + 1];
    };
    static constexpr Names names = [] {
        Names all{};
        char* end = all.letters;
        for (std::uint32_t i = 0; i < declared.count; ++i) {
            end = put_styled_name(
                end, declared.members[i].name_data, style,
                declared.shape >= Shape::structure && declared.shape <= Shape::flat_struct);
            all.starts[i + 1] = static_cast<std::uint32_t>(end - all.letters);
        }
        return all;
    }();
    static constexpr Declaration<declared.count + 1> styled = [] {
        Declaration<declared.count + 1> all = declared;
        for (std::uint32_t i = 0; i < declared.count; ++i) {
            if (all.members[i].is_renamed) continue;
            all.members[i].name_data = names.letters + names.starts[i];
            all.members[i].name_size = names.starts[i + 1] - names.starts[i];
        }
        return all;
    }();
};

// The tables of a declaration that has rules, or that holds a struct which leaves out defaults.
template <class T>
struct RuledBinding {
    static bool view_default(ItemViewer viewer) {
        const T fresh = T();
        return viewer(nullptr, &fresh);
    }
    static constexpr const BoundMember* members() {
        if constexpr (declaration<T>.has_rules) {
            if constexpr (declaration<T>.head.style != nullptr) {
                return StyledMembers<T>::styled.members;
            } else {
                return declaration<T>.members;
            }
        } else {
            return declaration<T>.members;
        }
    }
    static constexpr bool has_distinct_aliases() {
        const auto& all = declaration<T>.rules;
        for (std::uint32_t i = 0; i < declaration<T>.count; ++i) {
            for (std::uint8_t a = 0; a < all[i].alias_count; ++a) {
                const std::string_view alias = all[i].aliases[a];
                for (std::uint32_t j = 0; j < declaration<T>.count; ++j) {
                    if (!all[j].is_flattened && members()[j].name() == alias) return false;
                    for (std::uint8_t b = 0; b < (j == i ? a : all[j].alias_count); ++b) {
                        if (alias == all[j].aliases[b]) return false;
                    }
                }
            }
        }
        return true;
    }
    static constexpr TypeRules rules = [] {
        TypeRules all{};
        if constexpr (declaration<T>.has_rules) {
            constexpr RuledHead head = declaration<T>.head;
            static_assert(head.rules.content == nullptr || head.rules.tag != nullptr,
                          "content() needs a tag() beside it");
            static_assert(!head.is_untagged || head.rules.tag == nullptr,
                          "a variant is either untagged or has a tag()");
            static_assert(has_distinct_aliases(), "an alias repeats a name or another alias");
            all = head.rules;
            all.members = declaration<T>.rules;
        }
        if constexpr (declaration<T>.skips) all.view_default = view_default;
        return all;
    }();
};

template <class T>
constexpr BoundType describe_members() {
    constexpr const auto& declared = declaration<T>;
    static_assert(
        declared.count <= max_bound_members || declared.shape < Shape::structure ||
            declared.shape >= Shape::variant,
        "RONDO_STRUCT and RONDO_TUPLE take at most 120 fields; `flatten` a second struct");
    BoundType type{.shape = declared.shape,
                   .required = declared.required,
                   .count = declared.count,
                   .size = sizeof(T),
                   .name = declared.name,
                   .members = declared.members};
    if constexpr (declared.has_rules || declared.skips) {
        type.members = RuledBinding<T>::members();
        type.rules = &RuledBinding<T>::rules;
    }
    return type;
}

}  // namespace rondo::detail
