// Reads RON into your own types, writes them, and writes their changes back into a file's text.
//
//     enum class Mode { windowed, fullscreen };
//     RONDO_ENUM(Mode, (windowed, "Windowed"), (fullscreen, "Fullscreen"));
//
//     struct Window {
//         std::string title;
//         std::array<int, 2> size{1280, 720};
//         Mode mode = Mode::windowed;
//     };
//     RONDO_STRUCT(Window, (title, required), size, mode);
//
//     rondo::Result<Window> window = rondo::read<Window>(document.root());
//     window->mode = Mode::fullscreen;
//     rondo::Result<rondo::Buffer> text = rondo::write_back(document, *window);
//
// The text is what Rust's serde reads and writes for the matching type, under every extension.
// These need no declaration: bool, integers, WideInteger, float, double, char32_t, std::string,
// optional, unique_ptr (Rust's Box), shared_ptr, vector, deque, list, sets, maps, array, C arrays,
// pair, tuple, monostate, filesystem::path, and vector<std::byte> as a byte string. Every type
// needs a default constructor. For a field of any RON, see rondo/owned_value.h.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rondo/detail/bind_declare.h"
#include "rondo/detail/bind_types.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/export.h"
#include "rondo/parser.h"
#include "rondo/writer.h"

// Declarations stand in the type's namespace or the global one, before the first use. One can
// follow `template <class T>`, or `friend` inside a class, to reach its private members. A struct
// takes up to 120 fields, and an enum up to 1,200 items.
//
// The type and any item can stand in parentheses with another name for the text, `(kind, "type")`,
// and with attributes, which mean what serde's do:
//
//     RONDO_STRUCT((Sound, rename_all("camelCase")), (max_volume, alias("loudness"), at_most(1)));
//
//   any type or item   doc("...")                  describes it in a schema
//   an item            alias("old")                another name to read it by; up to 8 of them
//   a field            required                    its absence is an error
//                      at_least(0), at_most(1)     the range of each number in it
//                      flatten                     its own fields stand among this struct's
//   a field or struct  skip_default                not written while it has its default
//   a type             rename_all("kebab-case")    restyles the names of its items
//   a variant type     untagged                    `(x: 1)`: the first alternative that fits
//                      tag("type")                 `(type: "A", x: 1)`
//                      tag("t"), content("c")      `(t: A, c: (x: 1))`

// Binds a struct to fields: `(title: "Cave")`. A field that the text lacks keeps its value, unless
// it is `(id, required)`.
#define RONDO_STRUCT(...) RONDO_DETAIL_DECLARE(structure, RONDO_DETAIL_FIELD, __VA_ARGS__)
// Binds a struct as Rust's tuple struct, `(1.0, 2.0)`. With one member it is a newtype.
#define RONDO_TUPLE(...) RONDO_DETAIL_DECLARE(tuple, RONDO_DETAIL_FIELD, __VA_ARGS__)
// Binds an empty struct as Rust's unit struct, `()` or `Marker`.
#define RONDO_UNIT(type) RONDO_DETAIL_DECLARE(unit, RONDO_DETAIL_FIELD, type)
// Binds a C++ enum, whose values are written as bare names.
#define RONDO_ENUM(...) RONDO_DETAIL_DECLARE(enumeration, RONDO_DETAIL_ENUMERATOR, __VA_ARGS__)
// Binds a std::variant, or a class derived from one, as a Rust enum: a name for each alternative,
// in order. A monostate or unit is written `A`, a struct `A(x: 1)`, a tuple or pair `A(1, 2)`, and
// anything else `A(value)`. `(A, newtype)` asks for the last form: `A((x: 1))`.
#define RONDO_VARIANT(...) RONDO_DETAIL_DECLARE(variant, RONDO_DETAIL_ALTERNATIVE, __VA_ARGS__)

namespace rondo {

class Editor;

// Specialise this for a type that no declaration fits. Either store it as another type:
//
//     template <>
//     struct rondo::Hook<Tint> {
//         using As = std::string;
//         static rondo::Result<> read(const std::string& stored, Tint& out);
//         static std::string write(const Tint& tint);
//     };
//
// or leave out `As`, and handle the RON yourself:
//
//         static rondo::Result<> read(const rondo::Value& value, Tint& out);
//         static void write(rondo::Writer& out, const Tint& tint);
//
// An error from read() needs only a message: the path, and a place if it has none, are added.
template <class T>
struct Hook;

// Options for reading, writing and writing back.
struct BindOptions {
    // Receives the first 100 warnings of a call: unknown fields and duplicate ones.
    std::vector<Diagnostic>* warnings = nullptr;
    // Makes an unknown field an error.
    bool deny_unknown_fields = false;
    // Extensions to enable as if the text had their header.
    Extensions extensions{};
    // Bounds the stack that a recursive type can take. Each struct, variant, container, optional
    // and pointer is one level.
    std::uint32_t max_depth = 128;
    // Makes reading go on after an error, and receives the first 100 of them in file order. The
    // call's result is the one that it would be without this. from_ron() adds a text's syntax
    // errors, if it has any.
    std::vector<Diagnostic>* errors = nullptr;
    // Names the text of from_ron() in diagnostics.
    std::string_view file{};
};

namespace detail {
RONDO_API Result<> read_object(const Value& value, const BoundType& type, void* object,
                               const BindOptions& options);
RONDO_API Result<> read_if_present(const Value& value, const BoundType& type, void* object,
                                   const BindOptions& options);
RONDO_API Result<> read_text(std::string_view text, const BoundType& type, void* object,
                             const BindOptions& options);
RONDO_API void write_object(Writer& out, const BoundType& type, const void* object,
                            const BindOptions& options);
// `fresh` is a default object, which is used up.
RONDO_API Result<> update_object(Editor& editor, const Value& value, const BoundType& type,
                                 void* fresh, const void* object, const BindOptions& options);
RONDO_API Result<Buffer> update_document(const Document& document, const BoundType& type,
                                         void* fresh, const void* object,
                                         const BindOptions& options);
}  // namespace detail

// Reads a value over what `out` holds, so one file can be laid over another: structs keep the
// fields that the text lacks, and all else is replaced. After an error, `out` may be partly
// changed.
template <class T>
Result<> read_into(const Value& value, T& out, const BindOptions& options = {}) {
    return detail::read_object(value, detail::Bound<T>::type, &out, options);
}

// Reads a value into a new T. Fields that the text lacks keep their defaults.
template <class T>
Result<T> read(const Value& value, const BindOptions& options = {}) RONDO_TRY {
    T object = T();
    const Result<> status = rondo::read_into(value, object, options);
    if (!status) return status.error();
    return Result<T>(std::move(object));
}
RONDO_OR_OUT_OF_MEMORY

// Reads a value that may be absent. It gives `fallback` for `None` and for a field, key or item
// that is not there, reads `Some(x)` as `x`, and otherwise reads over `fallback` as read_into()
// does. Unlike with Value::get_or(), a value of the wrong kind is an error, on the way to it too.
template <class T>
Result<T> read_or(const Value& value, T fallback, const BindOptions& options = {}) RONDO_TRY {
    const Result<> status =
        detail::read_if_present(value, detail::Bound<T>::type, &fallback, options);
    if (!status) return status.error();
    return Result<T>(std::move(fallback));
}
RONDO_OR_OUT_OF_MEMORY

// Parses a text and reads it into a new T. To write back, parse() and then read().
template <class T>
Result<T> from_ron(std::string_view text, const BindOptions& options = {}) RONDO_TRY {
    T object = T();
    const Result<> status = detail::read_text(text, detail::Bound<T>::type, &object, options);
    if (!status) return status.error();
    return Result<T>(std::move(object));
}
RONDO_OR_OUT_OF_MEMORY

// Writes an object as one value, under the writer's extensions. Of the options, only `max_depth`
// counts. Hash maps and hash sets are sorted.
template <class T>
Writer& write(Writer& out, const T& object, const BindOptions& options = {}) {
    detail::write_object(out, detail::Bound<T>::type, &object, options);
    return out;
}

// An object as a new RON text, with every field but those that `skip_default` leaves out. Hash maps
// and hash sets are sorted.
template <class T>
Result<Buffer> to_ron(const T& object, const WriteOptions& options = {}) {
    Writer out(options);
    return rondo::write(out, object).finish();
}

// The document's text, changed only where reading it as a T does not give `object`. Comments,
// spellings and unknown fields stay, and follow a list's items when those move. A document that
// cannot be read as a T is an error. New text takes the forms that the file has, such as bytes as a
// list.
template <class T>
Result<Buffer> write_back(const Document& document, const T& object,
                          const BindOptions& options = {}) RONDO_TRY {
    T fresh = T();
    return detail::update_document(document, detail::Bound<T>::type, &fresh, &object, options);
}
RONDO_OR_OUT_OF_MEMORY

// Adds the edits that make `value` read as `object` to an editor, which may have other edits too.
// Comments, spellings and unknown fields stay. After an error, discard the editor.
template <class T>
Result<> write_back(Editor& editor, const Value& value, const T& object,
                    const BindOptions& options = {}) RONDO_TRY {
    T fresh = T();
    return detail::update_object(editor, value, detail::Bound<T>::type, &fresh, &object, options);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
