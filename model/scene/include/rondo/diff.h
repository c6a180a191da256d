// Compares two versions of a level or a mold by piece ID. It goes by their content alone, and
// opens no project and no mold.
//
//     for (const rondo::Difference& difference : *rondo::diff(before, after)) {
//         std::puts(rondo::to_string(difference).c_str());
//     }
//
// Layout, comments, the order of fields and the spelling of numbers, strings and IDs do not count.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/piece_id.h"
#include "rondo/result.h"

namespace rondo {

// It points into the two documents.
struct Difference {
    enum class Type : std::uint8_t {
        added,      // `after` is the piece
        removed,    // `before` is the piece
        moved,      // `before` and `after` are its `parent`
        reordered,  // among its siblings; `before` and `after` are the piece
        renamed,    // `before` and `after` are its `name`
        changed,    // `before` and `after` are the value at `path`
    };

    Type type = Type::changed;
    PieceId piece{};          // zero for a field of the file itself
    std::string_view name{};  // the piece's, as it is in the newer version if it is there
    // A query from the piece to the smallest value that changed: `type`, `props.tags[2]`,
    // `overrides["b1/f1"].props.active`. For a header of the file, its name: `#![enable]`.
    std::string path{};
    // Missing where nothing is written.
    Value before{};
    Value after{};
    // For a piece that is added, removed or moved: its parent's name, if the file gives one.
    std::string_view parent_name_before{};
    std::string_view parent_name_after{};
    // If what has `changed` is the place of an item in its list: the query that found it before.
    std::string moved_from{};
};

// The file's own fields, then the removed pieces, then the others in the order of `after`.
// An empty Document counts as a level with no pieces. The errors are those of merge().
RONDO_API Result<std::vector<Difference>> diff(const Document& before, const Document& after);

// One line, without its ending, that is safe to print on a terminal.
[[nodiscard]] RONDO_API std::string to_string(const Difference& difference);

}  // namespace rondo
