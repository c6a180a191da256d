// Turns a bare fault into an error that names the cause. Runs only after a failure.
#pragma once

#include <cstdint>

#include "diagnose/failure.h"
#include "rondo/diagnostic.h"
#include "rondo/parser.h"
#include "storage.h"

namespace rondo::detail {

// The error for the fault that stopped the reader. It searches the whole text for a bracket or
// quote that lost its partner.
Diagnostic diagnose(const Storage& storage, const Fault& fault, const Cursor& cursor,
                    std::uint32_t max_depth);

// The same error where the storage holds only a window on the text, whose first bytes are `head`.
// Its places count from the window's start. A node from before the window begins at no_offset.
Diagnostic diagnose_in_window(const Storage& storage, const Fault& fault, const Cursor& cursor,
                              std::uint32_t max_depth, std::string_view head);

// The error for a kernel that find_kernel() does not find.
Result<> unsupported_kernel(Kernel kernel);

// The error for one failure among many, from the text near it alone. `blames_bracket` adds a note
// at the open bracket even where the kind of error does not call for one.
Diagnostic diagnose_locally(const Failure& failure, bool blames_bracket, Locator& locator);

// The note that points at `failure.bracket`.
Note still_open(const Failure& failure, Locator& locator);

}  // namespace rondo::detail
