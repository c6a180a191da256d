#include "merge/piece_table.h"

#include "level_file/shape.h"

namespace rondo::detail::merging {

Result<> PieceTable::add(Side side, const Document& document) {
    documents_[side] = &document;
    if (!document.root()) return {};
    const Result<Value> pieces = require_piece_list(document);
    if (!pieces) return pieces.error();
    for (const Value piece : *pieces) {
        const Result<PieceId> id = require_piece_id(document, piece);
        if (!id) return id.error();
        const auto [found, is_new] = by_id_.emplace(id->value, size());
        if (is_new) rows_.push_back({*id});
        if (has(found->second, side)) {
            return Diagnostic{
                "duplicate-id",
                "two pieces have the ID " + to_string(*id),
                piece[field::id].place(),
                {{"the first is here", version(found->second, side)[field::id].place()}}};
        }
        rows_[found->second].value[side] = piece.id();
        order_[side].push_back(found->second);
    }
    return {};
}

std::uint32_t PieceTable::find(PieceId id) const {
    const auto found = by_id_.find(id.value);
    return found == by_id_.end() ? absent : found->second;
}

std::optional<Address> PieceTable::parent(std::uint32_t piece, Side side) const {
    return parse_address(written_text(version(piece, side), field::parent));
}

std::uint32_t PieceTable::holder(std::uint32_t piece, Side side) const {
    const std::string_view parent = written_text(version(piece, side), field::parent);
    const std::optional<PieceId> id = parse_piece_id(parent.substr(0, parent.find('/')));
    return id ? find(*id) : absent;
}

std::string PieceTable::describe(std::uint32_t piece) const {
    const Value written = version(piece, has(piece, ours) ? ours : theirs);
    return describe_piece(written_text(written, field::name), id(piece));
}

}  // namespace rondo::detail::merging
