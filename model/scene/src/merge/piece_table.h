// The pieces of a level's versions, by ID.
#pragma once

#include <vector>

#include "hash_tables.h"
#include "merge/level_policy.h"
#include "rondo/document.h"
#include "rondo/result.h"

namespace rondo::detail::merging {

class PieceTable {
public:
    // Refuses what is no level. The document must outlive the table.
    Result<> add(Side side, const Document& document);

    // A piece is a number below size(). They count up in the order in which add() met them.
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
    // The piece with this ID in any version, or `absent`.
    [[nodiscard]] std::uint32_t find(PieceId id) const;
    [[nodiscard]] const std::vector<std::uint32_t>& in_file_order(Side side) const {
        return order_[side];
    }

    [[nodiscard]] PieceId id(std::uint32_t piece) const { return rows_[piece].id; }
    [[nodiscard]] bool has(std::uint32_t piece, Side side) const {
        return rows_[piece].value[side] != absent;
    }
    [[nodiscard]] Value version(std::uint32_t piece, Side side) const {
        return has(piece, side) ? documents_[side]->value(rows_[piece].value[side]) : Value();
    }
    // Its `parent`, or nothing if that is missing or no address.
    [[nodiscard]] std::optional<Address> parent(std::uint32_t piece, Side side) const;
    // The piece that its `parent` starts with, which is a copy if the address goes on; or `absent`.
    [[nodiscard]] std::uint32_t holder(std::uint32_t piece, Side side) const;
    // Its name and ID for messages, from our version if we have the piece.
    [[nodiscard]] std::string describe(std::uint32_t piece) const;

private:
    struct Row {
        PieceId id;
        BySide<std::uint32_t> value{absent, absent, absent};
    };

    BySide<const Document*> documents_{};
    BySide<std::vector<std::uint32_t>> order_;
    std::vector<Row> rows_;
    HashMap<std::uint64_t, std::uint32_t> by_id_;
};

}  // namespace rondo::detail::merging
