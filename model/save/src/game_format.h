// The save formats of particular games. The general code knows them only through this table.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo::detail {

// Such a file has no header of ours, and so no game version. `file` names `bytes` in diagnostics.
struct GameFormat {
    std::string_view description;  // for messages, with its article
    std::string_view dump_name;    // of the struct at the root of its dumps

    // Whether the bytes begin as a file of this format does.
    bool (*recognises)(std::string_view bytes);
    // The errors, with any of which the file does not load, and the warnings.
    std::vector<Diagnostic> (*inspect)(std::string_view bytes, std::string_view file);
    Result<std::string> (*dump)(std::string_view bytes, std::string_view file);
    Result<std::string> (*pack)(const Value& dump);
};

// Every format. No two recognise the same bytes.
std::span<const GameFormat> game_formats() noexcept;

// The format that recognises `bytes`, or null.
inline const GameFormat* game_format_of(std::string_view bytes) {
    for (const GameFormat& format : game_formats()) {
        if (format.recognises(bytes)) return &format;
    }
    return nullptr;
}

}  // namespace rondo::detail
