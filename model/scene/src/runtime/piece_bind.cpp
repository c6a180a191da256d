#include "rondo/piece_bind.h"

#include "level_file/refs.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo {
namespace {

template <class Read>
Result<> bind_property(const Property& property, const Read& read) {
    if (!property) return property.get<bool>().error();
    const bool unwraps = static_cast<bool>(detail::unwrapped_value_beneath(property));
    const BindOptions options{.extensions = {.implicit_some = true, .unwrap_newtypes = unwraps}};
    const Value written = property.value();
    if (written && !detail::has_refs(written)) return read(written, options);

    // A Hook reads from a Value, and no document has this one yet: it was set at run time, or its
    // Refs have other targets in each copy.
    const Extensions extensions = detail::extensions_of(written);
    Writer out({.style = Style::compact, .extensions = extensions});
    detail::write_resolved(out, property, true);
    const Result<std::string_view> text = out.text();
    if (!text) return text.error();
    const Result<Document> resolved = parse(*text, {.extensions = extensions});
    if (!resolved) return resolved.error();
    const Result<> status = read(resolved->root(), options);
    if (status) return {};
    // Its place is in a text that nobody wrote.
    Diagnostic error = status.error();
    error.place = written ? written.place() : Place{};
    error.notes.clear();
    return error;
}

}  // namespace

Result<> Hook<PieceId>::read(const Value& value, PieceId& out) RONDO_TRY {
    const PieceId id =
        detail::is_ref(value) ? detail::fold_address(value[0].get_or("")).id : PieceId{};
    if (!id)
        return Diagnostic{"wrong-kind", "expected a reference to a piece, such as `Ref(\"a3\")`"};
    out = id;
    return {};
}
RONDO_OR_OUT_OF_MEMORY

void Hook<PieceId>::write(Writer& out, const PieceId& id) {
    out.begin_tuple("Ref").value(to_string(id)).end();
}

Result<> detail::read_piece(const Piece& piece, const BoundFields& fields) RONDO_TRY {
    if (!piece) return no_such_piece();
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const Property property = piece[PieceAccess::world(piece)->project->key(fields.name(i))];
        if (!property && !fields.is_required(i)) continue;
        Result<> status =
            bind_property(property, [&](const Value& value, const BindOptions& options) {
                return fields.read(i, value, options);
            });
        if (!status) return status;
    }
    return {};
}
RONDO_OR_OUT_OF_MEMORY

Result<> detail::read_property(const Property& property, const BoundType& type,
                               void* object) RONDO_TRY {
    return bind_property(property, [&](const Value& value, const BindOptions& options) {
        return read_object(value, type, object, options);
    });
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
