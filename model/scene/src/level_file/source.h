// One level or mold, parsed and checked as far as that needs no other file.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "level_file/origin.h"
#include "rondo/asset_id.h"
#include "rondo/detail/array.h"
#include "rondo/detail/piece_record.h"
#include "rondo/files.h"

namespace rondo::detail::inline scenes {

// Where a piece and its fields are written, as Value::id()s. Those that it lacks are no_index.
struct PieceText {
    PieceId id{};
    PieceId parent_id{};  // its `parent`, resolved; zero if that is no address
    std::uint32_t whole = no_index;
    std::uint32_t parent = no_index;
    std::uint32_t type = no_index;
    std::uint32_t name = no_index;
    std::uint32_t props = no_index;
    std::uint32_t patch = no_index;
    std::uint32_t mold = no_index;
    std::uint32_t overrides = no_index;
    std::uint32_t use = no_index;  // for a copy, its index in Source::uses
};

// A mold that one or more copies place.
struct MoldUse {
    AssetReference reference;
    std::uint32_t first_written;  // a Value::id()
};

struct SourceInfo {
    std::string path{};  // from the project's root; empty if it has none
    bool is_mold = false;
    Encoding encoding = Encoding::utf8;
};

struct Source : Origin, SourceInfo {
    AssetId id{};
    // Without those that have errors.
    Array<PieceText> pieces;
    std::uint32_t root_piece = no_index;
    std::uint32_t old_addresses = no_index;  // the Value::id() of the map in a level's `was`
    std::vector<MoldUse> uses;
    std::vector<Diagnostic> diagnostics;
    // If false, an error has left nothing that is worth flattening.
    bool is_usable = false;
    bool has_patches = false;  // its version allows them

    [[nodiscard]] Value value(std::uint32_t value_id) const noexcept {
        return value_id == no_index ? Value() : document.value(value_id);
    }
    [[nodiscard]] Value was() const noexcept { return value(old_addresses); }
};

using SharedSource = std::shared_ptr<const Source>;

// Never null: whatever went wrong, a failure to read or parse included, is in its diagnostics.
SharedSource make_source(Result<Document> document, SourceInfo info, const Allocator& allocator,
                         std::size_t max_diagnostics);

}  // namespace rondo::detail::inline scenes
