// A scene as a level that needs no mold.
#include "level_file/extensions.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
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

// The layer whose `mold` is missing.
detail::Layer copy_of_missing_mold(const Piece& placeholder) {
    const detail::World& world = *detail::PieceAccess::world(placeholder);
    const detail::Layer top = world.made_from(detail::PieceAccess::record(placeholder));
    return layers_of(*top.table, top.entry).back();
}

// Calls `visit` with each value whose meaning the output must keep, and with its default, if any.
template <class Visit>
void for_each_written_value(const Scene& scene, const Visit& visit) {
    for (const Piece piece : scene.pieces()) {
        const detail::Record& record = detail::PieceAccess::record(piece);
        for (const Key key : piece.keys()) {
            const detail::DeclaredProperty* declared =
                declaration_of(*record.prototype, slot_of(*record.prototype, key));
            const Value example = declared != nullptr ? value_of(declared->cell()) : Value();
            const Value beneath = detail::unwrapped_value_beneath(piece[key]);
            if (const Value value = beneath ? beneath : piece[key].value()) visit(value, example);
        }
        if (!piece.is_placeholder()) continue;
        const detail::Layer copy = copy_of_missing_mold(piece);
        const Value overrides = copy.source().value(copy.table->text_of(copy.entry).overrides);
        if (overrides) visit(overrides, Value());
        if (const Value patch = copy.patch()) visit(patch, Value());
    }
}

Result<> require_values_fit(const Scene& scene, Extensions header) {
    Result<> status;
    for_each_written_value(scene, [&](const Value& value, const Value& example) {
        if (status) status = detail::require_same_meaning(value, header, example);
    });
    return status;
}

// The values come from files with headers of their own, and the output has only one. It enables no
// unwrapping if the values allow that, and otherwise all that their files do.
Result<Extensions> header_for_values(const Scene& scene) {
    Extensions all;
    for_each_written_value(scene, [&](const Value& value, const Value&) {
        const Extensions own = detail::extensions_of(value);
        all.implicit_some |= own.implicit_some;
        all.unwrap_newtypes |= own.unwrap_newtypes;
        all.unwrap_variant_newtypes |= own.unwrap_variant_newtypes;
    });
    const Extensions least{.implicit_some = all.implicit_some};
    if (all == least || require_values_fit(scene, least)) return least;
    if (const Result<> fit = require_values_fit(scene, all); !fit) return fit.error();
    return all;
}

// Only what is written: a default here would override the mold's value when the mold returns.
void write_placeholder(Writer& out, const Piece& piece) {
    const detail::Layer copy = copy_of_missing_mold(piece);
    const detail::PieceText& text = copy.table->text_of(copy.entry);
    if (!piece.name().empty()) out.field("name", piece.name());
    out.field("mold").value(copy.source().value(text.mold), Layout::one_line);
    std::vector<Key> keys = piece.keys();
    std::erase_if(keys, [&](Key key) {
        return detail::PieceAccess::cell(piece[key]).scope == detail::Cell::type_default;
    });
    write_resolved_props(out, piece, keys);
    if (const Value patch = copy.patch()) out.field("patch", patch);
    if (const Value overrides = copy.source().value(text.overrides))
        out.field("overrides", overrides);
}

// A placeholder is the only piece that keeps its patches.
int version_for(const Scene& scene) {
    for (const Piece piece : scene.pieces()) {
        if (piece.is_placeholder() && copy_of_missing_mold(piece).source().has_patches) return 2;
    }
    return 1;
}

}  // namespace

Result<Buffer> Scene::to_resolved_ron() const RONDO_TRY {
    const Result<Extensions> header = header_for_values(*this);
    if (!header) return header.error();
    Writer out({.allocator = world_ ? world_->project->allocator : Allocator()});
    out.enable(*header)
        .begin_struct()
        .field("version", version_for(*this))
        .field("pieces")
        .begin_list();
    for (const Piece piece : pieces()) {
        out.begin_struct().field("id", to_string(piece.id()));
        if (const Piece parent = piece.parent()) out.field("parent", to_string(parent.id()));
        if (piece.is_placeholder()) {
            write_placeholder(out, piece);
        } else {
            out.field("type", piece.type()).field("name", piece.name());
            write_resolved_props(out, piece, piece.keys());
        }
        out.end();
    }
    return out.end().end().finish();
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
