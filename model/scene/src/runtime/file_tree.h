// The tree that the files give a world's pieces, whatever the game has done with it. It has the
// removed and the destroyed pieces too.
#pragma once

#include <span>
#include <vector>

#include "runtime/world.h"

namespace rondo::detail::inline scenes {

class FileTree {
public:
    // Without these of the file's own pieces, which are sorted, and without what they bring.
    explicit FileTree(const World& world, std::span<const PieceId> replaced = {}) noexcept
        : world_(world), replaced_(replaced) {}
    // As it will be when `excerpt` stands in for them.
    FileTree(const World& world, const Table& excerpt, std::span<const PieceId> replaced) noexcept
        : world_(world), excerpt_(&excerpt), replaced_(replaced) {}

    // No table if there is no such piece.
    [[nodiscard]] Layer find(PieceId id) const noexcept;
    // Zero for a root. A piece whose parent is missing is a root, or lies under a mold's root.
    [[nodiscard]] PieceId parent_of(const Layer& piece) const noexcept;

private:
    const World& world_;
    const Table* excerpt_ = nullptr;
    std::span<const PieceId> replaced_;
};

// Whether there is such a piece, and it or one above it is removed.
inline bool is_absent(const Layer& piece) noexcept {
    return piece.table != nullptr && piece.table->entries[piece.entry].is_absent;
}

// Marks the excerpt's pieces that lie under a removed one outside of it. `tree` has the excerpt.
void mark_absent(Table& excerpt, const FileTree& tree);

// Appends the IDs of a piece and of the inherited pieces below it. No table gives none.
void append_with_inherited(const Layer& top, std::vector<PieceId>& ids);

}  // namespace rondo::detail::inline scenes
