// Conversions between the C types and the C++ ones.
#pragma once

#include <cstdint>
#include <cstring>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

#include "rondo/detail/bit_cast.h"
#include "rondo/parser.h"
#include "rondo/rondo.h"

struct rondo_document {
    rondo::Allocator allocator;
    rondo::Document document;
};

namespace rondo::detail::c_api {

// The opaque C structs hold the bytes of a C++ object.
template <class Opaque, class T>
Opaque pack(const T& object) noexcept {
    static_assert(std::is_trivially_copyable_v<T> && sizeof(T) <= sizeof(Opaque));
    Opaque opaque{};
    std::memcpy(&opaque, &object, sizeof object);
    return opaque;
}

template <class T, class Opaque>
T unpack(const Opaque& opaque) noexcept {
    T object;
    std::memcpy(static_cast<void*>(&object), &opaque, sizeof object);
    return object;
}

Value to_value(const rondo_value& value) noexcept;

// What a rondo_input holds.
struct Input {
    enum class Type : std::uint8_t {
        none,
        boolean,
        signed_integer,
        unsigned_integer,
        float32,
        float64,
        character,
        string,
        bytes,
        ron,
    };

    Type type = Type::none;
    std::uint64_t bits = 0;
    std::string_view text{};

    // Calls `use` with the value as its C++ type, or `use_ron` with its text, empty if it has none.
    template <class Use, class UseRon>
    auto visit(Use use, UseRon use_ron) const {
        switch (type) {
            case Type::boolean:
                return use(bits != 0);
            case Type::signed_integer:
                return use(static_cast<std::int64_t>(bits));
            case Type::unsigned_integer:
                return use(bits);
            case Type::float32:
                return use(detail::bit_cast<float>(static_cast<std::uint32_t>(bits)));
            case Type::float64:
                return use(detail::bit_cast<double>(bits));
            case Type::character:
                return use(static_cast<char32_t>(bits));
            case Type::string:
                return use(text);
            case Type::bytes:
                return use(Bytes(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
            default:
                return use_ron(type == Type::ron ? text : "");
        }
    }
};

inline std::string_view to_view(const char* text, std::size_t size = RONDO_TERMINATED) noexcept {
    if (text == nullptr) return "";
    return size == RONDO_TERMINATED ? std::string_view(text) : std::string_view(text, size);
}

inline rondo_text to_text(std::string_view text) noexcept {
    return {text.data() != nullptr ? text.data() : "", text.size()};
}

inline Allocator to_allocator(const rondo_allocator& allocator) noexcept {
    return {allocator.allocate, allocator.deallocate, allocator.context};
}

inline Extensions to_extensions(std::uint32_t flags) noexcept {
    return {(flags & RONDO_IMPLICIT_SOME) != 0, (flags & RONDO_UNWRAP_NEWTYPES) != 0,
            (flags & RONDO_UNWRAP_VARIANT_NEWTYPES) != 0,
            (flags & RONDO_EXPLICIT_STRUCT_NAMES) != 0};
}

inline bool wants_error(rondo_error** error) noexcept {
    return error != nullptr && *error == nullptr;
}

void set_error(rondo_error** error, const Diagnostic& diagnostic);
Diagnostic invalid_argument(std::string_view message);

// A handle lives in its allocator's memory, and has that allocator as its first member.
template <class Handle, class... Members>
Handle* new_handle(const Allocator& allocator, Members&&... members) {
    void* memory = allocator.allocate(sizeof(Handle));
    if (memory == nullptr) return nullptr;
    return new (memory) Handle{allocator, std::forward<Members>(members)...};
}

template <class Handle>
void free_handle(Handle* handle) noexcept {
    if (handle == nullptr) return;
    const Allocator allocator = handle->allocator;
    handle->~Handle();
    allocator.deallocate(handle, sizeof(Handle));
}

}  // namespace rondo::detail::c_api
