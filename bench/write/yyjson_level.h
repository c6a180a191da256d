// yyjson writing the reference level from the values that Rondo's side starts from.
#pragma once

#include <cstddef>

#include "harness/rows.h"

namespace rondo::bench {

// It writes only from a document, so it builds one, which borrows every string, and writes that
// with Rondo's indentation. All its memory comes from a pool that is kept between runs.
Side yyjson_writing(std::size_t pieces);

}  // namespace rondo::bench
