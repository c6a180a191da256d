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
// optional, unique_ptr (Rust's Box), vector, deque, list, sets, maps, array, C arrays, pair, tuple,
// monostate, and vector<std::byte> as a byte string. Every type needs a default constructor.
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
// follow `template <class T>`, or `friend` inside a class, to reach its private members. Each takes
// up to 120 items. The type and any item can have another name in the text: `(kind, "type")`.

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
};

namespace detail {
RONDO_API Result<> read_object(const Value& value, const BoundType& type, void* object,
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

// Parses a text and reads it into a new T. To name the file in errors or to write back, parse() and
// then read().
template <class T>
Result<T> from_ron(std::string_view text, const BindOptions& options = {}) RONDO_TRY {
    T object = T();
    const Result<> status = detail::read_text(text, detail::Bound<T>::type, &object, options);
    if (!status) return status.error();
    return Result<T>(std::move(object));
}
RONDO_OR_OUT_OF_MEMORY

// Writes an object as one value, with all its fields, under the writer's extensions. Of the
// options, only `max_depth` counts. Hash maps and hash sets are sorted.
template <class T>
Writer& write(Writer& out, const T& object, const BindOptions& options = {}) {
    detail::write_object(out, detail::Bound<T>::type, &object, options);
    return out;
}

// An object as a new RON text, with all its fields. Hash maps and hash sets are sorted.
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

namespace detail {

// A RONDO_STRUCT's fields one by one, for readers whose values lie in several documents.
class BoundFields {
public:
    template <class T>
    explicit BoundFields(T& object) noexcept : type_(&Bound<T>::type), object_(&object) {
        static_assert(declaration<T>.shape == Shape::structure, "T needs a RONDO_STRUCT");
    }

    [[nodiscard]] std::size_t size() const noexcept { return type_->count; }
    [[nodiscard]] std::string_view name(std::size_t index) const noexcept {
        return type_->members[index].name();
    }
    [[nodiscard]] bool is_required(std::size_t index) const noexcept {
        return type_->members[index].marked;
    }
    Result<> read(std::size_t index, const Value& value, const BindOptions& options = {}) const {
        const BoundMember& member = type_->members[index];
        return read_object(value, *member.type, member.in(object_), options);
    }

private:
    const BoundType* type_;
    void* object_;
};

}  // namespace detail
}  // namespace rondo
