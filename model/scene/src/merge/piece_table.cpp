#include "merge/piece_table.h"

namespace rondo::detail::merging {
namespace {

Result<> verify_level(const Value& root) {
    const Value version = root["version"];
    if (version.kind() == Kind::integer && version.get_or(2.0) > 1) {
        return Diagnostic{"newer-version",
                          "this file has version " + printable(version.text(), 40) +
                              ", and this Rondo knows only version 1",
                          version.place()};
    }
    const Value pieces = root["pieces"];
    if (root.kind() != Kind::structure || pieces.kind() != Kind::list) {
        return Diagnostic{"not-a-level",
                          "expected a level or a mold: a struct with a list named `pieces`",
                          (pieces ? pieces : root).place()};
    }
    for (const Field field : root.fields()) {
        if (field.name != "pieces" || field.value.id() == pieces.id()) continue;
        return Diagnostic{"not-a-level",
                          "`pieces` is written twice",
                          pieces.place(),
                          {{"the first is here", field.value.place()}}};
    }
    return {};
}

}  // namespace

Result<> PieceTable::add(Side side, const Document& document) {
    documents_[side] = &document;
    if (!document.root()) return {};
    if (Result<> valid = verify_level(document.root()); !valid) return valid;
    for (const Value piece : document.root()["pieces"]) {
        if (Result<> added = add_piece(side, piece); !added) return added;
    }
    return {};
}

Result<> PieceTable::add_piece(Side side, const Value& piece) {
    const Value written = piece.kind() == Kind::structure ? piece["id"] : Value();
    const std::optional<PieceId> id = parse_piece_id(written.get_or(""));
    if (!id) {
        return Diagnostic{"bad-piece-id",
                          "a piece is a struct whose `id` is a string of 1 to 16 hex digits, not 0",
                          (written ? written : piece).place()};
    }
    const auto [found, is_new] = by_id_.try_emplace(id->value, size());
    if (is_new) rows_.push_back({*id});
    if (has(found->second, side)) {
        return Diagnostic{"duplicate-id",
                          "two pieces have the ID " + to_string(*id),
                          written.place(),
                          {{"the first is here", version(found->second, side)["id"].place()}}};
    }
    rows_[found->second].value[side] = piece.id();
    order_[side].push_back(found->second);
    return {};
}

std::uint32_t PieceTable::find(PieceId id) const {
    const auto found = by_id_.find(id.value);
    return found == by_id_.end() ? absent : found->second;
}

std::uint32_t PieceTable::holder(std::uint32_t piece, Side side) const {
    const std::string_view parent = version(piece, side)["parent"].unwrapped().get_or("");
    const std::optional<PieceId> id = parse_piece_id(parent.substr(0, parent.find('/')));
    return id ? find(*id) : absent;
}

std::string PieceTable::describe(std::uint32_t piece) const {
    const Value name = version(piece, has(piece, ours) ? ours : theirs)["name"];
    return describe_piece(name.unwrapped().get_or(""), id(piece));
}

}  // namespace rondo::detail::merging
