// What the `rondo save` commands do with a `.8xv` file. `bytes` is always the whole file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rondo/export.h"
#include "rondo/mexp/variable.h"
#include "rondo/mexp/world.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo::mexp {

// A whole `.8xv` file as RON, from which pack() makes the same bytes. The payload is a structure
// for MEXPWORL, MEXPSAVE, MEEMAP, MECENT and MEEPTR, and raw for any other name.
RONDO_API Result<std::string> dump(std::string_view bytes, std::string_view file = {});
// Whether this is the root of a dump: a struct named TiVariable.
[[nodiscard]] RONDO_API bool is_dump(const Value& root) noexcept;
// The `.8xv` file that a dump describes. It computes sizes, offsets, links, a save's tile map and
// pointers, and the file's checksum.
RONDO_API Result<std::string> pack(const Value& root);

// The errors and warnings of a whole `.8xv` file, in file order. Every size, offset, link, owner
// and pointer is checked.
[[nodiscard]] RONDO_API std::vector<Diagnostic> inspect(std::string_view bytes,
                                                        std::string_view file = {});

// A world or a save as text, a character for each tile. A save has no terrain of its own, so
// it takes that of `world`, if there is one.
RONDO_API Result<std::string> draw(std::string_view bytes, std::string_view file = {},
                                   const World* world = nullptr);

}  // namespace rondo::mexp
