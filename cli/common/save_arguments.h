// The options that `save dump`, `save pack` and `save verify` share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "framework/command.h"
#include "rondo/save_dump.h"

namespace rondo::cli {

class SaveArguments {
public:
    // `own`, followed by --layout and --max-memory.
    std::vector<Argument> with(std::vector<Argument> own);
    // Reads the layout, if one was named. False after reporting an error.
    bool prepare(Console& console);
    [[nodiscard]] DumpOptions options(std::string_view path) const;

private:
    std::string layout_path_;
    std::size_t max_memory_ = default_save_memory;
    std::optional<SlotLayout> layout_;
};

}  // namespace rondo::cli
