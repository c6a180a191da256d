// Bound types with every shape that serde has. oracle/crate/src/twins.rs has the same in Rust.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include "rondo/bind.h"

namespace rondo::twins {

enum class Flip : std::int8_t { none = -1, horizontal, both_ways };
RONDO_ENUM(Flip, (none, "None"), (horizontal, "Horizontal"), (both_ways, "both-ways"));

struct Point {
    std::int32_t x = 0;
    float y = 0;
    bool operator==(const Point&) const = default;
};
RONDO_STRUCT(Point, (x, required), (y, required));

struct Rgb {
    std::uint8_t r = 0, g = 0, b = 0;
    bool operator==(const Rgb&) const = default;
};
RONDO_TUPLE(Rgb, r, g, b);

template <class T>
struct Wrapper {
    T inner{};
    bool operator==(const Wrapper&) const = default;
};
template <class T>
RONDO_TUPLE(Wrapper<T>, inner);

struct Marker {
    bool operator==(const Marker&) const = default;
};
RONDO_UNIT(Marker);

struct NoFields {
    bool operator==(const NoFields&) const = default;
};
RONDO_STRUCT(NoFields);

struct Interval {
    std::int32_t start = 0, end = 0;
    bool operator==(const Interval&) const = default;
};
RONDO_STRUCT((Interval, "Range"), (start, required), (end, required));

struct Record {
    std::string kind;
    std::uint16_t max_hp = 100;
    std::optional<std::int32_t> number;
    std::optional<std::optional<bool>> nested;
    std::optional<Point> point;
    std::optional<std::pair<std::optional<bool>, std::int8_t>> pair;
    std::optional<Wrapper<std::optional<bool>>> wrapped;
    std::optional<std::monostate> nothing;
    std::optional<Marker> marker;
    std::optional<Flip> flip;
    Wrapper<Point> origin;
    Rgb tint;
    Marker tag;
    NoFields empty;
    std::tuple<bool> single;
    Interval span;
    std::set<std::int32_t> layers;
    std::map<std::pair<std::int8_t, Flip>, Wrapper<double>> cells;
    bool operator==(const Record&) const = default;
};
RONDO_STRUCT(Record, (kind, "type"), (max_hp, "max-hp"), number, nested, point, pair, wrapped,
             nothing, marker, flip, origin, tint, tag, empty, single, span, layers, cells);

struct Twin;

struct Link {
    std::int32_t weight = 0;
    std::optional<std::unique_ptr<Twin>> next;
    bool operator==(const Link& other) const;
};
RONDO_STRUCT(Link, (weight, required), next);

struct Twin
    : std::variant<std::monostate, std::monostate, std::int64_t, std::uint64_t, WideInteger, float,
                   double, bool, char32_t, std::string, std::vector<std::byte>,
                   std::pair<std::int32_t, std::string>, Rgb, Link, NoFields, Point, Rgb,
                   std::tuple<std::int32_t, bool>, Wrapper<float>, Marker, std::monostate,
                   std::array<std::int16_t, 2>, Flip, std::optional<Point>, std::vector<Twin>,
                   std::map<std::string, std::vector<Twin>>, Record, Wrapper<Point>> {
    using variant::variant;
};
RONDO_VARIANT(Twin, Unit, None, Signed, Unsigned, Wide, Single, Double, Flag, Letter, Text, Blob,
              Pair, Colour, Link, NoFields, (Point, newtype), (Rgb, newtype), (Tuple, newtype),
              (Wrapper, newtype), (Marker, newtype), (Nothing, newtype), Array, Flip, Maybe, List,
              Map, (Record, newtype), At);

inline bool Link::operator==(const Link& other) const {
    if (weight != other.weight || next.has_value() != other.next.has_value()) return false;
    return !next || **next == **other.next;
}

// One of the sixteen combinations, numbered as the crate's bit flags are.
constexpr Extensions extensions_of(unsigned bits) {
    return {.implicit_some = (bits & 2) != 0,
            .unwrap_newtypes = (bits & 1) != 0,
            .unwrap_variant_newtypes = (bits & 4) != 0,
            .explicit_struct_names = (bits & 8) != 0};
}

}  // namespace rondo::twins
