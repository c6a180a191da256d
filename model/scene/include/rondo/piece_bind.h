// Reads a piece's properties into your own types. See rondo/bind.h for how to declare them.
//
//     struct Bat {
//         std::array<float, 2> position{};
//         float speed = 0;
//         std::optional<rondo::PieceId> target;
//     };
//     RONDO_STRUCT(Bat, position, speed, target);
//
//     rondo::Result<Bat> bat = rondo::read<Bat>(piece);
//
// This looks each field up by name. For what is read every frame, use a Key.
#pragma once

#include <utility>

#include "rondo/bind.h"
#include "rondo/detail/bound_fields.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/export.h"
#include "rondo/piece.h"

namespace rondo {

// A PieceId is `Ref("...")`. Read from a piece, it is the ID of the target in that scene, or an ID
// that Scene::find() does not know if the target is gone.
template <>
struct RONDO_API Hook<PieceId> {
    static Result<> read(const Value& value, PieceId& out);
    // Writes `Ref("...")` with this ID.
    static void write(Writer& out, const PieceId& id);
};

namespace detail {
template <>
inline constexpr std::string_view hook_schema_type<PieceId> = "rondo::Ref";

RONDO_API Result<> read_piece(const Piece& piece, const BoundFields& fields,
                              const BindOptions& options);
RONDO_API Result<> read_property(const Property& property, const BoundType& type, void* object,
                                 const BindOptions& options);
RONDO_API Result<> read_property_if_present(const Property& property, const BoundType& type,
                                            void* object, const BindOptions& options);
}  // namespace detail

// Reads a piece's properties into a struct. Each field takes the property of its name, and keeps
// its value if there is none. Other properties are passed over. An optional field needs no `Some`.
// The options apply to what lies inside each property.
template <class T>
Result<> read_into(const Piece& piece, T& out, const BindOptions& options = {}) {
    return detail::read_piece(piece, detail::BoundFields(out), options);
}

// Reads one property into `out`, which is of any type that rondo/bind.h reads.
template <class T>
Result<> read_into(const Property& property, T& out, const BindOptions& options = {}) {
    return detail::read_property(property, detail::Bound<T>::type, &out, options);
}

// A new T, read from a piece or from one property as read_into() does.
template <class T, class From>
    requires(std::is_same_v<From, Piece> || std::is_same_v<From, Property>)
Result<T> read(const From& from, const BindOptions& options = {}) RONDO_TRY {
    T object = T();
    const Result<> status = rondo::read_into(from, object, options);
    if (!status) return status.error();
    return Result<T>(std::move(object));
}
RONDO_OR_OUT_OF_MEMORY

// Reads a property that may be absent. It gives `fallback` if the piece lacks the property or has
// `None`, and looks through `Some`. Unlike with get_or(), a value of the wrong kind is an error.
template <class T>
Result<T> read_or(const Property& property, T fallback, const BindOptions& options = {}) RONDO_TRY {
    const Result<> status =
        detail::read_property_if_present(property, detail::Bound<T>::type, &fallback, options);
    if (!status) return status.error();
    return Result<T>(std::move(fallback));
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
