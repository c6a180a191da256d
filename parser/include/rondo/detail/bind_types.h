// Makes the table of any type that can be bound. Not API.
//
// Containers are recognised by their members, so that their headers need not be included here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "rondo/detail/bind_declare.h"
#include "rondo/detail/bind_members.h"
#include "rondo/detail/bind_table.h"
#include "rondo/value.h"

namespace rondo {

template <class T>
struct Hook {
    using Unspecialised = void;
};

namespace detail {

// Specialised, with a describe(), for those of Rondo's own types that have a header of their own.
// Unlike a Hook, it gives way to a Hook or a declaration that a program has for the same type.
template <class T>
struct BuiltInBinding {};

// The built-in type that stands in a schema for one of Rondo's own Hooks.
template <class T>
inline constexpr std::string_view hook_schema_type{};

template <class T>
T& object_at(void* object) noexcept {
    return *static_cast<T*>(object);
}
template <class T>
const T& object_at(const void* object) noexcept {
    return *static_cast<const T*>(object);
}

template <class T>
concept Keyed = requires { typename T::key_type; };
template <class T>
concept Hashed = requires { typename T::hasher; };
template <class T>
concept Contiguous = requires(T array) { array.data(); };
template <class T>
concept OptionalLike = requires(T optional) { optional.has_value(); };
template <class T>
concept StringLike = requires { typename T::traits_type; };
template <class T>
concept ListLike = !StringLike<T> && requires { typename T::allocator_type; };

template <class T>
struct ListBinding {
    using Item = typename T::value_type;

    static bool fill(void* object, std::size_t count, ItemFiller filler) {
        T& list = object_at<T>(object);
        if constexpr (Keyed<T> || std::is_same_v<Item, bool>) {
            for (list.clear(); count != 0; --count) {
                Item item = Item();
                if (!filler(nullptr, &item)) return false;
                list.insert(list.end(), std::move(item));
            }
        } else {
            // Unlike growing, this instantiates no code to move the items.
            T(count, list.get_allocator()).swap(list);
            for (Item& item : list) {
                if (!filler(nullptr, &item)) return false;
            }
        }
        return true;
    }
    static bool view(const void* object, ItemViewer viewer) {
        // The viewer may keep an item's address, and those of a vector<bool> have none.
        static constexpr bool booleans[] = {false, true};
        for (const Item& item : object_at<T>(object)) {
            const void* address = &item;
            if constexpr (std::is_same_v<Item, bool>) address = &booleans[item ? 1 : 0];
            if (!viewer(nullptr, address)) return false;
        }
        return true;
    }
    static constexpr BoundType describe() {
        return {.shape = Shape::list,
                .is_set = Keyed<T>,
                .unordered = Hashed<T>,
                .size = sizeof(T),
                .item = &Bound<Item>::type,
                .fill = fill,
                .view = view};
    }
};

template <class T>
struct MapBinding {
    using Key = typename T::key_type;
    using Item = typename T::mapped_type;

    static bool fill(void* object, std::size_t count, ItemFiller filler) {
        T& map = object_at<T>(object);
        for (map.clear(); count != 0; --count) {
            Key key = Key();
            Item item = Item();
            if (!filler(&key, &item)) return false;
            map.insert_or_assign(std::move(key), std::move(item));
        }
        return true;
    }
    static bool view(const void* object, ItemViewer viewer) {
        for (const auto& entry : object_at<T>(object)) {
            if (!viewer(&entry.first, &entry.second)) return false;
        }
        return true;
    }
    static constexpr BoundType describe() {
        return {.shape = Shape::map,
                .unordered = Hashed<T>,
                .size = sizeof(T),
                .key = &Bound<Key>::type,
                .item = &Bound<Item>::type,
                .fill = fill,
                .view = view};
    }
};

// An optional or a box.
template <class T, class Item, Shape shape>
struct HolderBinding {
    static void* emplace(void* object, std::size_t index) {
        T& holder = object_at<T>(object);
        if (index == 0) {
            holder.reset();
            return nullptr;
        }
        if constexpr (shape == Shape::box) {
            Item* const item = new Item();
            holder.reset(item);
            return item;
        } else {
            holder.emplace();
            return &*holder;
        }
    }
    static const void* get(const void* object, std::size_t& /*index*/) {
        const T& holder = object_at<T>(object);
        return holder ? &*holder : nullptr;
    }
    static constexpr BoundType describe() {
        return {.shape = shape,
                .size = sizeof(T),
                .item = &Bound<Item>::type,
                .emplace = emplace,
                .get = get};
    }
};

template <class T, class Indexes = std::make_index_sequence<std::tuple_size<T>::value>>
struct TupleBinding;

template <class T, std::size_t... I>
struct TupleBinding<T, std::index_sequence<I...>> {
    static constexpr BoundMember members[] = {
        BoundMember{.type = &Bound<std::tuple_element_t<I, T>>::type}..., BoundMember{}};

    static const void* item([[maybe_unused]] const void* object, std::size_t& index) {
        const void* const items[] = {&get<I>(object_at<T>(object))..., nullptr};
        return items[index];
    }
    static constexpr BoundType describe() {
        return {.shape = Shape::tuple,
                .count = sizeof...(I),
                .size = sizeof(T),
                .members = members,
                .get = item};
    }
};

constexpr BoundMember with_type(BoundMember member, const BoundType* type) {
    member.type = type;
    return member;
}

template <class T, class Indexes, class... Alternatives>
struct VariantBinding;

template <class T, std::size_t... I, class... Alternatives>
struct VariantBinding<T, std::index_sequence<I...>, Alternatives...> {
    static_assert(declaration<T>.count == sizeof...(I),
                  "RONDO_VARIANT needs one name for each alternative");
    using Base = std::variant<Alternatives...>;

    static constexpr BoundType named = describe_members<T>();
    static constexpr BoundMember members[] = {
        with_type(named.members[I], &Bound<Alternatives>::type)...};

    static void* emplace(void* object, std::size_t index) {
        Base& variant = object_at<T>(object);
        void* item = nullptr;
        static_cast<void>(((index == I && (item = &variant.template emplace<I>())) || ...));
        return item;
    }
    static const void* get(const void* object, std::size_t& index) {
        const Base& variant = object_at<T>(object);
        const void* item = nullptr;
        static_cast<void>(((item = std::get_if<I>(&variant)) || ...));
        index = variant.index();
        return item;
    }
    static constexpr BoundType describe() {
        return {.shape = named.shape,
                .count = sizeof...(I),
                .size = sizeof(T),
                .name = named.name,
                .members = members,
                .rules = named.rules,
                .emplace = emplace,
                .get = get};
    }
};

template <class T, class... Alternatives>
constexpr BoundType describe_variant(const std::variant<Alternatives...>* /*base*/) {
    return VariantBinding<T, std::index_sequence_for<Alternatives...>, Alternatives...>::describe();
}

// A std::filesystem::path, as UTF-8 with `/` on every platform.
template <class Path>
struct PathHook {
    using As = std::string;

    static Result<> read(const std::string& stored, Path& out) {
        out = decltype(out.u8string())(stored.begin(), stored.end());
        return {};
    }
    static std::string write(const Path& path) {
        const auto text = path.generic_u8string();
        return {text.begin(), text.end()};
    }
};

template <class T, class Converter = Hook<T>>
struct ConvertedBinding {
    using Stored = typename Converter::As;

    static Result<> read(void* object, const Value& /*value*/, ItemFiller filler) {
        Stored stored = Stored();
        if (!filler(nullptr, &stored)) return {};
        return Converter::read(std::move(stored), object_at<T>(object));
    }
    static bool view(const void* object, ItemViewer viewer) {
        const Stored& stored = Converter::write(object_at<T>(object));
        return viewer(nullptr, &stored);
    }
    static constexpr BoundType describe() {
        return {.shape = Shape::converted,
                .size = sizeof(T),
                .item = &Bound<Stored>::type,
                .view = view,
                .read = read};
    }
};

template <class T>
struct CustomBinding {
    static Result<> read(void* object, const Value& value, ItemFiller /*filler*/) {
        return Hook<T>::read(value, object_at<T>(object));
    }
    static void write(const void* object, Writer& out) {
        Hook<T>::write(out, object_at<T>(object));
    }
    static constexpr BoundType describe() {
        return {.shape = Shape::custom,
                .size = sizeof(T),
                .name = hook_schema_type<T>,
                .read = read,
                .write = write};
    }
};

template <class T>
constexpr Shape arithmetic_shape() {
    static_assert(!std::is_same_v<T, char>, "bind char32_t, std::int8_t or std::string, not char");
    static_assert(!std::is_same_v<T, long double> && sizeof(T) <= 8,
                  "the widest numbers are double and rondo::WideInteger");
    if (std::is_same_v<T, bool>) return Shape::boolean;
    if (std::is_same_v<T, char32_t>) return Shape::character;
    if (std::is_same_v<T, float>) return Shape::float32;
    if (std::is_same_v<T, double>) return Shape::float64;
    return std::is_signed_v<T> ? Shape::signed_integer : Shape::unsigned_integer;
}

template <class T, class Item, std::size_t count>
constexpr BoundType describe_array() {
    return {.shape = Shape::array, .count = count, .size = sizeof(T), .item = &Bound<Item>::type};
}

template <class T>
constexpr BoundType describe_type() {
    static_assert(!std::is_const_v<T> && !std::is_reference_v<T>,
                  "a const member or a reference cannot be read into");
    if constexpr (requires { typename Hook<T>::As; }) {
        return ConvertedBinding<T>::describe();
    } else if constexpr (!requires { typename Hook<T>::Unspecialised; }) {
        return CustomBinding<T>::describe();
    } else if constexpr (std::is_arithmetic_v<T>) {
        return {.shape = arithmetic_shape<T>(), .size = sizeof(T)};
    } else if constexpr (std::is_same_v<T, std::string>) {
        return {.shape = Shape::string, .size = sizeof(T)};
    } else if constexpr (Declared<T>) {
        if constexpr (declaration<T>.shape >= Shape::variant) {
            return describe_variant<T>(static_cast<const T*>(nullptr));
        } else {
            return describe_members<T>();
        }
    } else if constexpr (std::is_same_v<T, WideInteger>) {
        return {.shape = Shape::wide_integer, .size = sizeof(T)};
    } else if constexpr (std::is_same_v<T, std::vector<std::byte>>) {
        return {.shape = Shape::bytes, .size = sizeof(T)};
    } else if constexpr (std::is_same_v<T, std::monostate>) {
        return {.shape = Shape::unit, .size = sizeof(T)};
    } else if constexpr (std::is_array_v<T>) {
        return describe_array<T, std::remove_extent_t<T>, std::extent_v<T>>();
    } else if constexpr (TupleLike<T> && Contiguous<T>) {
        return describe_array<T, typename T::value_type, std::tuple_size<T>::value>();
    } else if constexpr (TupleLike<T>) {
        return TupleBinding<T>::describe();
    } else if constexpr (requires { typename T::mapped_type; }) {
        return MapBinding<T>::describe();
    } else if constexpr (OptionalLike<T>) {
        return HolderBinding<T, typename T::value_type, Shape::optional>::describe();
    } else if constexpr (
        requires { typename T::deleter_type; } || requires { typename T::weak_type; }) {
        using Item = std::remove_const_t<typename T::element_type>;
        return HolderBinding<T, Item, Shape::box>::describe();
    } else if constexpr (requires { T::preferred_separator; }) {
        return ConvertedBinding<T, PathHook<T>>::describe();
    } else if constexpr (requires { BuiltInBinding<T>::describe(); }) {
        return BuiltInBinding<T>::describe();
    } else {
        static_assert(ListLike<T>,
                      "this type needs a declaration such as RONDO_STRUCT, or a rondo::Hook");
        return ListBinding<T>::describe();
    }
}

template <class T>
const BoundType Bound<T>::type = describe_type<T>();

}  // namespace detail
}  // namespace rondo
