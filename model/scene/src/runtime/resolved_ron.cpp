// A scene as a level that needs no mold.
#include "project/project_state.h"
#include "rondo/scene.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo {
namespace {

void write_resolved_props(Writer& out, const Piece& piece, std::span<const Key> keys) {
    if (keys.empty()) return;
    out.field("props").begin_struct();
    for (const Key key : keys) detail::write_resolved(out.field(key.name()), piece[key]);
    out.end();
}

// Only what is written: a default here would override the mold's value when the mold returns.
void write_placeholder(Writer& out, const detail::World& world, const Piece& piece) {
    const detail::Layer top = world.made_from(detail::PieceAccess::record(piece));
    const detail::Layer copy = layers_of(*top.table, top.entry).back();
    const detail::PieceText& text = copy.table->text_of(copy.entry);
    if (!piece.name().empty()) out.field("name", piece.name());
    out.field("mold").value(copy.source().value(text.mold), Layout::one_line);
    std::vector<Key> keys = piece.keys();
    std::erase_if(keys, [&](Key key) {
        return detail::PieceAccess::cell(piece[key]).scope == detail::Cell::type_default;
    });
    write_resolved_props(out, piece, keys);
    if (const Value overrides = copy.source().value(text.overrides))
        out.field("overrides", overrides);
}

}  // namespace

Result<Buffer> Scene::to_resolved_ron() const {
    Writer out({.allocator = world_ ? world_->project->allocator : Allocator()});
    out.begin_struct().field("version", 1).field("pieces").begin_list();
    for (const Piece piece : pieces()) {
        out.begin_struct().field("id", to_string(piece.id()));
        if (const Piece parent = piece.parent()) out.field("parent", to_string(parent.id()));
        if (piece.is_placeholder()) {
            write_placeholder(out, *world_, piece);
        } else {
            out.field("type", piece.type()).field("name", piece.name());
            write_resolved_props(out, piece, piece.keys());
        }
        out.end();
    }
    return out.end().end().finish();
}

}  // namespace rondo
