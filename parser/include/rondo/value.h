// A handle to one value of a document: look inside it, iterate over it, read it.
//
//     float width = root["window"]["size"][0].get_or(640.0F);
//     for (rondo::Value tag : root["tags"]) { ... }
//     for (auto [name, value] : root["window"].fields()) { ... }
//
// Every function is safe on every handle. A lookup that fails gives a missing value, which has no
// items and passes its failure on, so a chain needs one test, at its end.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "rondo/detail/node.h"
#include "rondo/diagnostic.h"
#include "rondo/export.h"
#include "rondo/kind.h"
#include "rondo/result.h"

namespace rondo {

// Any integer that RON can hold, from -2^127 to 2^128 - 1, as a sign and a magnitude.
struct WideInteger {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
    bool negative = false;  // never with a magnitude of 0

    friend constexpr bool operator==(const WideInteger&, const WideInteger&) noexcept = default;
};

// The content of a byte string.
using Bytes = std::span<const std::uint8_t>;

struct Field;
struct Entry;
class PullReader;

namespace detail {
struct ValueAccess;
enum class Stride : std::uint8_t { items, fields, entries, subtree };
template <Stride>
class Iterator;
template <Stride>
class Sequence;
}  // namespace detail

// A handle that is cheap to copy. Valid for as long as its Document lives, wherever that is moved.
class RONDO_API Value {
public:
    // A missing value that belongs to no document.
    Value() noexcept : step_() {}

    // What the value is; Kind::missing after a failed lookup.
    [[nodiscard]] Kind kind() const noexcept { return node_->kind(); }
    // Whether the value exists. To read a boolean, use get<bool>().
    explicit operator bool() const noexcept { return kind() != Kind::missing; }
    // Why a missing value does not exist: the first lookup that failed, with its place.
    [[nodiscard]] Diagnostic error() const;

    // The value as a T, or an error. T is bool, an integer type (checked against its range),
    // WideInteger, float or double (rounded once; an integer serves), char32_t, Bytes, std::string,
    // or std::string_view, which points into the document. Escapes are resolved.
    template <class T>
    Result<T> get() const;
    // The value as a T, as get() reads it, or `fallback` if it is no T. It builds no error, so it
    // is cheap.
    template <class T>
    [[nodiscard]] T get_or(T fallback) const {
        static_cast<void>(read(fallback));
        return fallback;
    }
    // The content of a string, pointing into the document, or `fallback` for any other kind.
    [[nodiscard]] std::string_view get_or(const char* fallback) const noexcept {
        return get_or(std::string_view(fallback));
    }
    // Reads the value into `out`, as get() does but without building an error. Returns false and
    // leaves `out` as it was if the value is no T.
    template <class T>
    [[nodiscard]] bool read(T& out) const;

    // A struct's field, or the value of a map's string key. Of duplicates, the last.
    // Like size() and the other lookups, it walks the items: for many, see rondo/value_index.h.
    [[nodiscard]] Value operator[](std::string_view name) const noexcept;
    // A container's item by position, as iteration gives it. Constant time if no item has items.
    [[nodiscard]] Value operator[](std::size_t index) const noexcept;
    // The value of the map's key that is equal() to `key`, which may be of another document. The
    // order of the fields of a struct, or of the entries of a map, does not make another key.
    [[nodiscard]] Value find(const Value& key) const noexcept;
    // `x` for `Some(x)`; anything else as it is.
    [[nodiscard]] Value unwrapped() const noexcept {
        return kind() == Kind::some ? Value(tree_, node_ + 1) : *this;
    }

    // The number of items, fields or entries; 0 for what is no container.
    [[nodiscard]] std::size_t size() const noexcept;
    // Whether size() is 0, in constant time.
    [[nodiscard]] bool empty() const noexcept {
        return kind() < Kind::some || node_->extent.extra == 1;
    }
    // Starts iterating, in file order, over the items of a list, tuple or `Some`, or over the
    // values of a struct or map.
    [[nodiscard]] detail::Iterator<detail::Stride::items> begin() const noexcept;
    // The end of the items that begin() starts.
    [[nodiscard]] detail::Iterator<detail::Stride::items> end() const noexcept;
    // Each Field of a struct in file order, duplicates too. Empty for other kinds.
    [[nodiscard]] detail::Sequence<detail::Stride::fields> fields() const noexcept;
    // Each Entry of a map in file order, duplicates too. Empty for other kinds.
    [[nodiscard]] detail::Sequence<detail::Stride::entries> entries() const noexcept;
    // This value and all inside it, map keys and range bounds too, in file order.
    [[nodiscard]] detail::Sequence<detail::Stride::subtree> subtree() const noexcept;

    // A bare name, or the name of a tuple or struct, without `r#`. Otherwise empty.
    // Under `unwrap_variant_newtypes`, `Some(a: 1)`, `Some(1, 2)` and `Some()` are a struct and
    // tuples named "Some", as they would be for any other variant.
    [[nodiscard]] std::string_view name() const noexcept {
        const bool has_brackets = kind() == Kind::tuple || kind() == Kind::structure;
        if (has_brackets ? node_->length == 0 : kind() != Kind::name) return {};
        return written_name(tree_, node_);
    }
    // The name of the field that holds this value, without `r#`. Empty outside a struct.
    [[nodiscard]] std::string_view field_name() const noexcept {
        if (node_->field_gap == detail::Node::overflow) return distant_field_name(tree_, node_);
        if (node_->field_length == 0) return {};
        return {tree_->text + node_->begin - node_->field_gap, node_->field_length};
    }
    // A number's type suffix, such as "u8" or "f32". Otherwise empty.
    [[nodiscard]] std::string_view suffix() const noexcept;
    // The `1` of the range `1..5`. Missing if it is not written, or if this is no range.
    [[nodiscard]] Value range_start() const noexcept;
    // The `5` of the range `1..5`. Missing if it is not written, or if this is no range.
    [[nodiscard]] Value range_end() const noexcept;
    // Whether this is a range written with `..=`.
    [[nodiscard]] bool range_is_inclusive() const noexcept {
        return kind() == Kind::range && (node_->tag & detail::Node::inclusive) != 0;
    }

    // The value as it is written, from its name to its closing bracket.
    [[nodiscard]] std::string_view text() const noexcept;
    // Where text() lies in the document's text. Empty for a missing value.
    [[nodiscard]] Span span() const noexcept;
    // Where field_name() is written, with its `r#`. Empty outside a struct.
    [[nodiscard]] Span field_span() const noexcept;
    // The file, line and column of the value, for a diagnostic. It counts the lines before the
    // value, so for many places, use Document::locator().
    [[nodiscard]] Place place() const;
    // The value's position in root().subtree(): four bytes to keep in place of the handle, which
    // Document::value() turns back into one. UINT32_MAX for a missing value.
    [[nodiscard]] std::uint32_t id() const noexcept {
        return *this ? static_cast<std::uint32_t>(node_ - tree_->nodes) : UINT32_MAX;
    }

private:
    friend struct detail::ValueAccess;
    friend class ValueIndex;
    friend class PullReader;
    template <detail::Stride>
    friend class detail::Iterator;

    // The lookup that failed. The name is copied, since the caller's may be a temporary.
    struct Step {
        enum class Type : std::uint8_t {
            none,
            name,
            index,
            key,
            range_start,
            range_end,
            out_of_memory
        };
        std::uint32_t from;  // the id of the value that it was tried on
        Type type;
        std::uint8_t size;  // above sizeof(bytes) if the name was cut
        char bytes[26];     // the name, the key's text or the index
    };

    // What get<T>() asked for, for its error.
    struct Wanted {
        Kind kind;
        std::uint8_t bits = 0;  // of an integer type
        bool is_signed = false;
    };

    Value(const detail::Tree* tree, const detail::Node* node) noexcept : tree_(tree), node_(node) {}

    [[nodiscard]] Value fail(Step::Type type, std::string_view bytes) const noexcept;
    [[nodiscard]] Value fail(std::size_t index) const noexcept;

    // The rare paths are static, so that a handle whose reads are inlined stays in registers.
    static Diagnostic read_error(Value value, Wanted wanted);
    static std::string_view distant_field_name(const detail::Tree* tree,
                                               const detail::Node* node) noexcept;
    static std::string_view written_name(const detail::Tree* tree,
                                         const detail::Node* node) noexcept;
    static std::string_view content(const detail::Tree* tree, const detail::Node* node) noexcept;
    static WideInteger wide_integer(const detail::Tree* tree, const detail::Node* node) noexcept;
    static double rounded_to_double(const detail::Tree* tree, const detail::Node* node) noexcept;
    static float rounded_to_float(const detail::Tree* tree, const detail::Node* node) noexcept;

    template <class T>
    static constexpr Wanted wanted() noexcept;
    template <class T>
    bool read_integer(T& out) const noexcept;

    const detail::Tree* tree_ = nullptr;
    const detail::Node* node_ = &detail::missing_node;
    // Set only in a failed lookup, so that making any other handle costs two stores.
    union {
        Step step_;
    };
};

// One `name: value` of a struct. The name is without `r#`.
struct Field {
    std::string_view name;
    Value value;
};

// One `key: value` of a map.
struct Entry {
    Value key;
    Value value;
};

// Whether two values, of any documents, hold the same data: kinds, names, order and contents.
// Spelling, layout and comments do not count. Floats compare by their bits, and `1` is not `1.0`.
// A missing value equals nothing.
[[nodiscard]] RONDO_API bool equal(const Value& a, const Value& b) noexcept;

}  // namespace rondo

#include "rondo/detail/value_inline.h"
