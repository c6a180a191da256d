// Any binary save as RON and back: a slot bank, a level archive, scene state, or the file of a
// game that Rondo supports. Each is recognised by its content.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/save_format.h"
#include "rondo/slot_layout.h"
#include "rondo/value.h"

namespace rondo {

struct DumpOptions {
    // Names the bytes in diagnostics.
    std::string_view file{};
    // Holds the result, and what is unpacked on the way.
    Allocator allocator{};
    // In bytes. More is refused with `too-large`. All the levels of an archive count together.
    std::uint64_t max_memory = default_save_memory;
    // Names the slots of a bank, which must fit it, and of those banks in an archive that do.
    const SlotLayout* layout = nullptr;
};

// A save as RON, from which pack_save() makes the same bytes.
RONDO_API Result<Buffer> dump_save(std::string_view bytes, const DumpOptions& options = {});
// The save that a dump describes. It computes every size, offset and checksum, so the dump may have
// been edited.
RONDO_API Result<Buffer> pack_save(const Value& dump, const DumpOptions& options = {});
// A save's errors and warnings. It goes further than loading: every level of an archive is
// inflated, and checked in turn if it is a slot bank or scene state.
[[nodiscard]] RONDO_API std::vector<Diagnostic> inspect_save(std::string_view bytes,
                                                             const DumpOptions& options = {});

}  // namespace rondo
