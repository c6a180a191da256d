// Whether a value can move into a file that has other `#![enable(...)]` headers.
#pragma once

#include "rondo/document.h"
#include "rondo/result.h"

namespace rondo::detail::inline scenes {

// Fails with `extension-mismatch` if some C++ or Rust type would read the text of `value` in one
// way in its own document and in another way, or not at all, under the extensions `to`.
//
// Rondo does not know the game's types: under `unwrap_newtypes`, `5.0` may be a `Metres(5.0)`.
// `example` may settle that. It is another value of the same type, such as the property's default.
// If it is safe under `to` and `value` has its shape, then `value` is safe as well.
//
// `implicit_some` never matters, because a scene reads every property as if it were enabled.
Result<> require_same_meaning(const Value& value, Extensions to, const Value& example = {});
// The same, for an example that is known to be read under `to`, whichever document it is in.
Result<> require_same_meaning_as(const Value& value, Extensions to, const Value& example);

}  // namespace rondo::detail::inline scenes
