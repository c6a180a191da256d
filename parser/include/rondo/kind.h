// The kinds of value that RON has.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/export.h"

namespace rondo {

// What Value::kind() returns. Beside each kind is how it is written.
enum class Kind : std::uint8_t {
    missing,    // no value: the handle of a lookup that failed
    boolean,    // true
    integer,    // -3, 0x7Cu8, b'a'
    floating,   // 1.5, 1f32, inf
    character,  // 'a'
    string,     // "a", r#"a"#
    bytes,      // b"a", br#"a"#
    none,       // None
    name,       // Sword
    range,      // 1..=2
    unit,       // ()
    some,       // Some(1)
    tuple,      // (1, 2), Pair(1, 2), Empty()
    structure,  // (x: 1), Point(x: 1)
    list,       // [1, 2]
    map,        // {"a": 1}
};

// A kind in words, with its article, for messages: "a list", "an integer".
[[nodiscard]] RONDO_API std::string_view describe(Kind kind) noexcept;

}  // namespace rondo
