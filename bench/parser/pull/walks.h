// The ways in which the rows, and the instruction budgets, pull a text.
#pragma once

#include <bit>
#include <cstdint>

#include "rondo/pull.h"

namespace rondo::bench {

// Returns a sum of what it has read.
using Walk = std::uint64_t (*)(PullReader&);

// Enters the current struct, and moves to its field `name`.
inline bool enter_at_field(PullReader& reader, std::string_view name) {
    reader.enter();
    while (reader.next()) {
        if (reader.field_name() == name) return true;
    }
    return false;
}

// The total length of the names of a level's pieces.
inline std::uint64_t pull_names(PullReader& reader) {
    std::uint64_t sum = 0;
    if (!reader.next() || !enter_at_field(reader, "pieces")) return 0;
    reader.enter();
    while (reader.next()) {
        if (!enter_at_field(reader, "name")) continue;
        sum += reader.get_or(std::string_view()).size();
        reader.leave();
    }
    return sum;
}

// What simdjson_checksum() gives for the twin of the current value, if its map keys are strings.
inline std::uint64_t pull_sum(PullReader& reader) {
    switch (reader.kind()) {
        case Kind::string:
            return reader.get_or(std::string_view()).size();
        case Kind::integer:
            return static_cast<std::uint64_t>(reader.get_or(std::int64_t{0}));
        case Kind::floating:
            return std::bit_cast<std::uint64_t>(reader.get_or(0.0));
        case Kind::boolean:
            return reader.get_or(false) ? 1 : 0;
        default:
            break;
    }
    std::uint64_t sum = reader.name().size();
    reader.enter();
    while (reader.next()) sum += reader.field_name().size() + pull_sum(reader);
    return sum;
}

inline std::uint64_t pull_every_value(PullReader& reader) {
    return reader.next() ? pull_sum(reader) : 0;
}

}  // namespace rondo::bench
