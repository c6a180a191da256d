// Reads a piece's properties into your own types, and writes them back. See rondo/bind.h for how to
// declare them.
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
// That looks each field up by name. For what changes every frame, use a Key:
//
//     Transform moved = *rondo::read<Transform>(piece[transform]);
//     moved.position.x += 1;
//     rondo::Result<> done = rondo::write_back(scene, piece, transform, moved);
#pragma once

#include <utility>

#include "rondo/bind.h"
#include "rondo/detail/bound_fields.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/export.h"
#include "rondo/piece.h"
#include "rondo/scene.h"

namespace rondo {

class SceneEditor;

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

// Calls `use` with a new object of a bound type.
using WithFresh = bool (*)(ItemFiller use);
template <class T>
bool with_fresh(ItemFiller use) {
    T fresh = T();
    return use(nullptr, &fresh);
}
RONDO_API Result<> write_property(Scene& scene, const Piece& piece, Key key, const BoundType& type,
                                  const void* object, WithFresh fresh);
RONDO_API Result<> write_property(SceneEditor& editor, const Piece& piece, Key key,
                                  const BoundType& type, const void* object, WithFresh fresh);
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

// Makes a property, or the part at a path, read as `object`. Of a struct or a map it sets only the
// parts that differ, at any depth, so the others go on following the files. Numbers, booleans,
// enums and short arrays of floats take no text. It fails as Scene::set() does, and has then
// changed nothing, unless memory ran out.
template <class T>
Result<> write_back(Scene& scene, const Piece& piece, Key key, const T& object) {
    return detail::write_property(scene, piece, key, detail::Bound<T>::type, &object,
                                  detail::with_fresh<T>);
}

// The same for an editor's file, as one step. It writes the fields that differ as patches.
template <class T>
Result<> write_back(SceneEditor& editor, const Piece& piece, Key key, const T& object) {
    return detail::write_property(editor, piece, key, detail::Bound<T>::type, &object,
                                  detail::with_fresh<T>);
}

}  // namespace rondo
