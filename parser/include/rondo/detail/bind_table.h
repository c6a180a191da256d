// The constant tables that describe a bound type. Not API.
//
// Compiled code interprets them, so a bound struct adds data to a program and almost no code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "rondo/result.h"

namespace rondo {

class Value;
class Writer;

namespace detail {

enum class Shape : std::uint8_t {
    boolean,
    signed_integer,
    unsigned_integer,
    wide_integer,
    float32,
    float64,
    character,
    string,
    bytes,
    unit,
    enumeration,
    structure,
    checked_struct,  // one with an alias or a range
    flat_struct,     // one with a flattened field
    newtype,
    tuple,
    array,
    list,
    map,
    optional,
    box,
    variant,
    untagged,
    internally_tagged,
    adjacently_tagged,
    converted,  // a Hook with `As`
    custom,     // a Hook without
    owned,      // an OwnedValue
};

struct BoundType;

// A field, a tuple's item, an enumerator or an alternative.
struct BoundMember {
    const char* name_data = "";
    const BoundType* type = nullptr;
    std::uint64_t value = 0;  // a field's offset, or an enumerator's value
    std::uint32_t name_size = 0;
    bool marked = false;          // a field is required; an alternative is a newtype
    bool is_renamed = false;      // the declaration gave its name, which rename_all() leaves alone
    bool holds_skipping = false;  // a field's own bytes hold a struct that leaves out defaults

    [[nodiscard]] constexpr std::string_view name() const noexcept {
        return {name_data, name_size};
    }
    [[nodiscard]] void* in(void* object) const noexcept {
        return static_cast<char*>(object) + value;
    }
};

// Called for each item of a container, with a key only in a map. False stops the walk.
template <class Pointer>
struct ItemVisitor {
    bool (*call)(void* context, Pointer key, Pointer item);
    void* context;

    bool operator()(Pointer key, Pointer item) const { return call(context, key, item); }
};

using ItemFiller = ItemVisitor<void*>;
using ItemViewer = ItemVisitor<const void*>;

inline constexpr std::size_t max_aliases = 8;

// One end of a field's range.
struct RangeEnd {
    double value = 0;
    bool is_set = false;
};

// What a member's attributes ask for.
struct MemberRules {
    const char* aliases[max_aliases] = {};
    const char* doc = nullptr;
    RangeEnd least{};
    RangeEnd most{};
    std::uint8_t alias_count = 0;
    bool is_flattened = false;
    bool skips_default = false;
};

// What a type's attributes ask for.
struct TypeRules {
    const char* doc = nullptr;
    const char* tag = nullptr;             // the field that names a tagged variant's alternative
    const char* content = nullptr;         // the field that holds it, if that is beside the tag
    const MemberRules* members = nullptr;  // one for each member, or null
    // Shows a new object, if the type leaves out defaults or holds a struct that does.
    bool (*view_default)(ItemViewer viewer) = nullptr;
};

struct BoundType {
    Shape shape;
    bool is_set = false;        // a list whose order is not the program's choice
    bool unordered = false;     // a hash map or hash set
    std::uint8_t required = 0;  // how many of a struct's fields are
    std::uint32_t count = 0;    // of members, or of an array's items
    std::size_t size = 0;       // of the C++ type
    std::string_view name{};    // for a Hook, the built-in type that stands for it in a schema
    const BoundMember* members = nullptr;
    const TypeRules* rules = nullptr;  // null for most types
    const BoundType* key = nullptr;
    const BoundType* item = nullptr;

    // A list or map: replaces the content with `count` items that `filler` sets.
    bool (*fill)(void* object, std::size_t count, ItemFiller filler) = nullptr;
    // A list, a map, or a converted type with its stored form as the one item.
    bool (*view)(const void* object, ItemViewer viewer) = nullptr;
    // An optional, box or variant: makes a default alternative. For an optional, 0 is None.
    void* (*emplace)(void* object, std::size_t index) = nullptr;
    // The same: what it holds, or null, and a variant's index. A std::tuple: the item at `index`.
    const void* (*get)(const void* object, std::size_t& index) = nullptr;
    // A hook. `filler` sets the stored form of a converted type; its failure is not returned.
    Result<> (*read)(void* object, const Value& value, ItemFiller filler) = nullptr;
    void (*write)(const void* object, Writer& out) = nullptr;
};

// `type` is defined outside the class, so that a recursive type's table can point at itself.
template <class T>
struct Bound {
    static const BoundType type;
};

// The bytes need not be aligned, and may be those of an enum.
template <class T>
T load_as(const void* bytes) noexcept {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

}  // namespace detail
}  // namespace rondo
