// Turns the reader's bare fault into an error that names the cause. Runs only after a failure.
#pragma once

#include <cstdint>

#include "read/cursor.h"
#include "read/fault.h"
#include "rondo/diagnostic.h"
#include "storage.h"

namespace rondo::detail {

Diagnostic diagnose(const Storage& storage, const Fault& fault, const Cursor& cursor,
                    std::uint32_t max_depth);

}  // namespace rondo::detail
