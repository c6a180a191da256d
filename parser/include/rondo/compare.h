// Compares and merges versions of any RON text, by field, key and item at any depth.
//
//     for (const rondo::ValueDifference& difference : *rondo::diff_ron(before, after)) {
//         std::puts(rondo::to_string(difference).c_str());
//     }
//     rondo::Result<rondo::Merged> merged = rondo::merge_ron(base, ours, theirs);
//     if (merged && merged->conflicts.empty()) save(merged->text);
//
// For levels and molds, rondo/diff.h and rondo/merge.h also know what a piece is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/diagnostic.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/result.h"

namespace rondo {

// One thing that differs between two documents. It points into both.
struct ValueDifference {
    enum class Type : std::uint8_t {
        added,    // a field, an entry or an item; `before` is missing
        removed,  // the same; `after` is missing
        changed,
        moved,    // an item of a list. Changes inside it are differences of their own
        renamed,  // a struct or tuple got or lost its name, as in `(x: 1)` and `Point(x: 1)`
    };

    Type type = Type::changed;
    // The queries (see rondo/query.h) that find `before` and `after`, and empty for a missing one.
    // A changed header has `#![enable]`, `#![type]` or `#![schema]` as both paths, and no values.
    std::string path_before{};
    std::string path_after{};
    Value before{};
    Value after{};
};

// The smallest things that differ, in the order of `after`, each container's removals first.
// Layout, comments, spelling and the order of fields and of a map's entries are no difference.
// An empty Document stands for a file that does not exist.
RONDO_API Result<std::vector<ValueDifference>> diff_ron(const Document& before,
                                                        const Document& after);

// One line, without its ending, that is safe to print on a terminal.
[[nodiscard]] RONDO_API std::string to_string(const ValueDifference& difference);

// What a merge does with an entry that is in conflict.
enum class OnConflict : std::uint8_t {
    mark,            // writes our version and theirs between Git's markers
    mark_with_base,  // and the base's between them, as Git's `diff3` style does
    take_ours,
    take_theirs,
};

inline constexpr std::size_t max_marker_size = 1000;

struct MergeOptions {
    OnConflict on_conflict = OnConflict::mark;
    // How many characters a marker has, from 1 to max_marker_size. Any other number counts as 7.
    std::size_t marker_size = 7;
    // The text after each version's marker.
    std::string_view our_label = "ours";
    std::string_view base_label = "base";
    std::string_view their_label = "theirs";
};

struct Merged {
    // An entry in conflict stands between Git's markers, in both versions. Keeping either version
    // of each gives RON.
    std::string text{};
    // One for each pair of markers, placed in `text` under the file name of `ours`.
    std::vector<Diagnostic> conflicts{};
};

// `base` is the common ancestor, or an empty Document for a file that both sides added.
RONDO_API Result<Merged> merge_ron(const Document& base, const Document& ours,
                                   const Document& theirs, const MergeOptions& options = {});

}  // namespace rondo
