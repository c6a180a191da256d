// RON to JSON. The other direction is in rondo/from_json.h, of the target rondo::json.
//
//     (a: 1), {"a": 1}        {"a": 1}; a key that is no string becomes its compact RON text
//     [1, 2], (1, 2)          [1, 2]
//     Pair(1, 2), Id(7)       {"Pair": [1, 2]}, {"Id": 7}
//     Sword, 'a'              "Sword", "a"
//     None, (), Some(1)       null, null, 1
//     b"ab"                   [97, 98]
//     1..=2, inf, NaN         "1..=2", "inf", "NaN"
//
// Numbers keep every digit. Order and duplicates are kept; comments and headers are not.
#pragma once

#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

struct JsonOptions {
    // No white space. Otherwise each item has an indented line, and the text ends in a newline.
    bool compact = false;
};

// The value as JSON, on the allocator of its document. A missing value passes on its error.
RONDO_API Result<Buffer> to_json(const Value& value, const JsonOptions& options = {});

}  // namespace rondo
