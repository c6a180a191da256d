// Finds a value by a path given as text, such as `window.size[0]` or `bindings["up"]`.
//
//     name  .name   a struct's field, or the value of a map's key: that string or bare name
//     ["a.b"]       the same, for any name
//     [2]           an item of a list, tuple or struct, counted from 0
//     [Key(1, 2)]   the value of a map's key, which is any RON value, a number too
//     []            only last, and only for Editor::set_at(): a new item at the end of a list
//     .             the value that the query starts from, as does an empty query
//
// Each step looks through `Some(...)`. Of duplicate fields or keys it finds the last.
#pragma once

#include <cstddef>
#include <string_view>

#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

// The longest query, in bytes.
inline constexpr std::size_t max_query_size = 4096;

// The value that `path` leads to from `from`. The error is `invalid-query` for a bad path, or else
// that of the first step that finds nothing.
RONDO_API Result<Value> query(const Value& from, std::string_view path);

}  // namespace rondo
