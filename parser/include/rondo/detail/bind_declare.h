// What RONDO_STRUCT and its kin expand to: a constexpr function that returns a table. Not API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "rondo/detail/bind_table.h"
#include "rondo/detail/for_each.h"

// As a base class, this makes argument-dependent lookup search the global namespace too.
struct RondoGlobalLookup {};

namespace rondo::detail {

inline constexpr std::size_t max_bound_members = 120;

template <class T>
struct BindTag : RondoGlobalLookup {};

// A declaration reaches its fields' tables through this template argument. That way none is made
// before the first read or write, and declarations can come in any order.
struct OnFirstUse {
    template <class T>
    using Table = Bound<T>;
};

enum class FieldMark : std::uint8_t { required };
enum class AlternativeMark : std::uint8_t { newtype };

constexpr BoundMember bound_member(const BoundType* type, std::uint64_t value,
                                   std::string_view name, bool marked = false) {
    return {name.data(), type, value, static_cast<std::uint32_t>(name.size()), marked};
}

// Each takes the name in C++, and then what followed it in the declaration.
template <class Mark>
struct MemberMaker {
    const BoundType* type;
    std::uint64_t value;

    constexpr BoundMember operator()(const char*, const char* name) const {
        return bound_member(type, value, name);
    }
    constexpr BoundMember operator()(const char* name, Mark) const {
        return bound_member(type, value, name, true);
    }
    constexpr BoundMember operator()(const char*, const char* name, Mark) const {
        return bound_member(type, value, name, true);
    }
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

    Shape shape;
    std::uint8_t required;
    std::string_view name;
    BoundMember members[N];  // the last is padding, since an array cannot be empty
};

template <std::size_t N>
constexpr Declaration<N> declare(Shape shape, const char* name, const BoundMember (&members)[N]) {
    Declaration<N> result{shape, 0, unqualified(name), {}};
    if (shape == Shape::tuple && result.count == 1) result.shape = Shape::newtype;
    for (std::size_t i = 0; i < N; ++i) {
        result.members[i] = members[i];
        if (members[i].marked) ++result.required;
    }
    return result;
}

template <class T>
concept Declared = requires { rondo_declaration(BindTag<T>{}, OnFirstUse{}); };

template <class T>
inline constexpr auto declaration = rondo_declaration(BindTag<T>{}, OnFirstUse{});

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

#define RONDO_DETAIL_FIELD(member, ...)                                     \
    ::rondo::detail::MemberMaker<::rondo::detail::FieldMark>{               \
        &RondoLate::template Table<decltype(RondoSelf::member)>::type,      \
        __builtin_offsetof(RondoSelf, member)}(#member, __VA_ARGS__),
#define RONDO_DETAIL_ENUMERATOR(enumerator, name) \
    ::rondo::detail::bound_member(nullptr, static_cast<std::uint64_t>(RondoSelf::enumerator), name),
#define RONDO_DETAIL_ALTERNATIVE(name, ...) \
    ::rondo::detail::MemberMaker<::rondo::detail::AlternativeMark>{nullptr, 0}(#name, __VA_ARGS__),

#define RONDO_DETAIL_TYPE(type, name) type
#define RONDO_DETAIL_TYPE_NAME(type, name) name

#define RONDO_DETAIL_DECLARE(shape, make, ...) \
    RONDO_DETAIL_DEFINE(shape, RONDO_DETAIL_HEAD(__VA_ARGS__), make, __VA_ARGS__)
#define RONDO_DETAIL_DEFINE(shape, head, make, ...)                                          \
    constexpr auto rondo_declaration(                                                        \
        ::rondo::detail::BindTag<RONDO_DETAIL_APPLY(RONDO_DETAIL_TYPE, head)>, auto late) {  \
        using RondoLate [[maybe_unused]] = decltype(late);                                   \
        using RondoSelf [[maybe_unused]] = RONDO_DETAIL_APPLY(RONDO_DETAIL_TYPE, head);      \
        [[maybe_unused]] constexpr auto required = ::rondo::detail::FieldMark::required;     \
        [[maybe_unused]] constexpr auto newtype = ::rondo::detail::AlternativeMark::newtype; \
        RONDO_DETAIL_ALLOW_OFFSETOF                                                          \
        return ::rondo::detail::declare(                                                     \
            ::rondo::detail::Shape::shape, RONDO_DETAIL_APPLY(RONDO_DETAIL_TYPE_NAME, head), \
            {RONDO_DETAIL_FOR_TAIL(make, __VA_ARGS__) ::rondo::detail::BoundMember{}});      \
        RONDO_DETAIL_END_OFFSETOF                                                            \
    }                                                                                        \
    static_assert(true)

// clang-format on
