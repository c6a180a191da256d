// What RONDO_STRUCT and its kin expand to: a constexpr function that returns a table. Not API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "rondo/detail/bind_attributes.h"
#include "rondo/detail/bind_table.h"
#include "rondo/detail/for_each.h"

// As a base class, this makes argument-dependent lookup search the global namespace too.
struct RondoGlobalLookup {};

namespace rondo::detail {

// The most fields of a struct.
inline constexpr std::size_t max_bound_members = 120;

// Whether a T's own bytes hold a struct that leaves out defaults. What that struct's default is
// then depends on the initialisers around it.
template <class T>
inline constexpr bool holds_skipping = false;

template <class T>
struct BindTag : RondoGlobalLookup {};

// A declaration reaches its fields' tables through this template argument. That way none is made
// before the first read or write, and declarations can come in any order.
struct OnFirstUse {
    template <class T>
    using Table = Bound<T>;
    template <class T>
    static constexpr bool skips = holds_skipping<T>;
};

// `game::Grid<T>` is `Grid` in the text.
constexpr std::string_view unqualified(const char* spelling) {
    std::size_t begin = 0;
    std::size_t end = 0;
    for (; spelling[end] != '\0' && spelling[end] != '<'; ++end) {
        if (spelling[end] == ':') begin = end + 1;
    }
    return {spelling + begin, end - begin};
}

template <std::size_t N>
struct Declaration {
    static constexpr std::uint32_t count = N - 1;
    static constexpr bool has_rules = false;

    Shape shape;
    std::uint8_t required;
    bool skips;  // see holds_skipping
    std::string_view name;
    BoundMember members[N];  // the last is padding, since an array cannot be empty
};

template <std::size_t N>
constexpr Declaration<N> declare(Shape shape, const char* name, const BoundMember (&members)[N]) {
    Declaration<N> result{shape, 0, false, unqualified(name), {}};
    if (shape == Shape::tuple && result.count == 1) result.shape = Shape::newtype;
    for (std::size_t i = 0; i < N; ++i) {
        result.members[i] = members[i];
        if (members[i].marked) ++result.required;
        if (members[i].holds_skipping) result.skips = true;
    }
    return result;
}

template <std::size_t N>
struct RuledDeclaration : Declaration<N> {
    static constexpr bool has_rules = true;

    RuledHead head;
    MemberRules rules[N];
};

// The compiler chooses this one if the type or any item has a rule.
template <std::size_t N>
constexpr RuledDeclaration<N> declare(Shape shape, RuledHead head, const RuledMember (&items)[N]) {
    BoundMember members[N];
    for (std::size_t i = 0; i < N; ++i) members[i] = items[i].member;
    RuledDeclaration<N> result{detail::declare(shape, head.name, members), head, {}};
    for (std::size_t i = 0; i < N; ++i) {
        MemberRules& rules = result.rules[i] = items[i].rules;
        rules.skips_default = (rules.skips_default || head.skips_defaults) && !members[i].marked;
        if (rules.skips_default) result.skips = true;
        const bool is_checked = rules.alias_count != 0 || rules.least.is_set || rules.most.is_set;
        if (is_checked && result.shape == Shape::structure) result.shape = Shape::checked_struct;
        if (rules.is_flattened) result.shape = Shape::flat_struct;
    }
    if (head.is_untagged) result.shape = Shape::untagged;
    if (head.rules.tag != nullptr) result.shape = Shape::internally_tagged;
    if (head.rules.content != nullptr) result.shape = Shape::adjacently_tagged;
    return result;
}

template <class Late>
constexpr BoundMember too_many_items() {
    static_assert(sizeof(Late) == 0, "a declaration takes at most 1200 items");
    return {};
}

template <class T>
concept Declared = requires { rondo_declaration(BindTag<T>{}, OnFirstUse{}); };

template <class T>
inline constexpr auto declaration = rondo_declaration(BindTag<T>{}, OnFirstUse{});

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

template <Declared T>
inline constexpr bool holds_skipping<T> = declaration<T>.skips;
template <class T, std::size_t count>
inline constexpr bool holds_skipping<T[count]> = holds_skipping<T>;
template <template <class, std::size_t> class Array, class T, std::size_t count>
    requires(TupleLike<Array<T, count>> && !Declared<Array<T, count>>)
inline constexpr bool holds_skipping<Array<T, count>> = holds_skipping<T>;
template <template <class...> class Tuple, class... T>
    requires(TupleLike<Tuple<T...>> && !Declared<Tuple<T...>>)
inline constexpr bool holds_skipping<Tuple<T...>> = (holds_skipping<T> || ...);

}  // namespace rondo::detail

// clang-format off

// Every compiler gives the offset of a member that is not in a virtual base, though the standard
// promises it only for standard layouts.
#if defined(__GNUC__) || defined(__clang__)
#define RONDO_DETAIL_ALLOW_OFFSETOF \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Winvalid-offsetof\"")
#define RONDO_DETAIL_END_OFFSETOF _Pragma("GCC diagnostic pop")
#else
#define RONDO_DETAIL_ALLOW_OFFSETOF
#define RONDO_DETAIL_END_OFFSETOF
#endif

// Each kind of item has two macros: for the item alone, and for the item with attributes.
#define RONDO_DETAIL_FIELD_OF(member)                                                           \
    ::rondo::detail::BoundMember{#member,                                                       \
        &RondoLate::template Table<decltype(RondoSelf::member)>::type,                          \
        __builtin_offsetof(RondoSelf, member), sizeof(#member) - 1, false, false,               \
        RondoLate::template skips<decltype(RondoSelf::member)>}
#define RONDO_DETAIL_FIELD_BARE(member) RONDO_DETAIL_FIELD_OF(member),
#define RONDO_DETAIL_FIELD(member, ...) \
    ::rondo::detail::item_with<rondo_shape>(RONDO_DETAIL_FIELD_OF(member), __VA_ARGS__),

#define RONDO_DETAIL_NAMED(name, value) \
    ::rondo::detail::BoundMember{#name, nullptr, static_cast<std::uint64_t>(value), sizeof(#name) - 1}
#define RONDO_DETAIL_ENUMERATOR_BARE(name) RONDO_DETAIL_NAMED(name, RondoSelf::name),
#define RONDO_DETAIL_ENUMERATOR(name, ...) \
    ::rondo::detail::item_with<rondo_shape>(RONDO_DETAIL_NAMED(name, RondoSelf::name), __VA_ARGS__),
#define RONDO_DETAIL_ALTERNATIVE_BARE(name) RONDO_DETAIL_NAMED(name, 0),
#define RONDO_DETAIL_ALTERNATIVE(name, ...)                                                     \
    ::rondo::detail::item_with<rondo_shape>(                                                    \
        ::rondo::detail::BoundMember{#name, nullptr, 0, sizeof(#name) - 1}, __VA_ARGS__),

#define RONDO_DETAIL_TYPE_BARE(type) type
#define RONDO_DETAIL_TYPE(type, ...) type
#define RONDO_DETAIL_TYPE_NAME_BARE(type) #type
#define RONDO_DETAIL_TYPE_NAME(type, ...) ::rondo::detail::head_with<rondo_shape>(#type, __VA_ARGS__)

#define RONDO_DETAIL_DECLARE(shape, make, ...) \
    RONDO_DETAIL_DEFINE(shape, RONDO_DETAIL_HEAD(__VA_ARGS__), make, __VA_ARGS__)
#define RONDO_DETAIL_DEFINE(shape, head, make, ...)                                          \
    constexpr auto rondo_declaration(                                                        \
        ::rondo::detail::BindTag<RONDO_DETAIL_APPLY(RONDO_DETAIL_TYPE, head)>, auto late) {  \
        using RondoLate [[maybe_unused]] = decltype(late);                                   \
        using RondoSelf [[maybe_unused]] = RONDO_DETAIL_APPLY(RONDO_DETAIL_TYPE, head);      \
        constexpr auto rondo_shape = ::rondo::detail::Shape::shape;                          \
        namespace rondo_word = ::rondo::detail::attributes;                                  \
        using rondo_word::required, rondo_word::newtype, rondo_word::alias, rondo_word::doc, \
            rondo_word::at_least, rondo_word::at_most, rondo_word::flatten,                  \
            rondo_word::skip_default, rondo_word::rename_all, rondo_word::untagged,          \
            rondo_word::tag, rondo_word::content;                                            \
        RONDO_DETAIL_ALLOW_OFFSETOF                                                          \
        return ::rondo::detail::declare(                                                     \
            rondo_shape, RONDO_DETAIL_APPLY(RONDO_DETAIL_TYPE_NAME, head),                   \
            {RONDO_DETAIL_FOR_TAIL(make, __VA_ARGS__) ::rondo::detail::BoundMember{}});      \
        RONDO_DETAIL_END_OFFSETOF                                                            \
    }                                                                                        \
    static_assert(true)

// clang-format on
