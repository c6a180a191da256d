// JSON to RON. Link rondo::json for it. The other direction is in rondo/json.h.
//
//     {"hp": 3, "tags": ["a"], "home": null}      (hp: 3, tags: ["a"], home: None)
//     {"max hp": 3}, {}                           {"max hp": 3}, {}
//
// An object is a struct if every key is a plain identifier, and otherwise a map. Numbers keep
// their spelling. Order and duplicates are kept, so to_json() gives the same data back.
#pragma once

#include <cstdint>
#include <string_view>

#include "rondo/allocator.h"
#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/parser.h"
#include "rondo/result.h"

namespace rondo {

struct FromJsonOptions {
    // Names the text in diagnostics.
    std::string_view file{};
    // As for format().
    bool compact = false;
    // Every object becomes a map, whatever its keys.
    bool maps = false;
    Allocator allocator{};
    // As for parse().
    std::uint64_t max_size = ParseOptions{}.max_size;
    std::uint32_t max_depth = ParseOptions{}.max_depth;
};

// `json` is strict JSON in UTF-8, with or without a byte-order mark. The result is formatted RON.
RONDO_API Result<Buffer> from_json(std::string_view json, const FromJsonOptions& options = {});

}  // namespace rondo
