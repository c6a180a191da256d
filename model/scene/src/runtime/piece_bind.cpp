#include "rondo/piece_bind.h"

#include "level_file/refs.h"
#include "project/project_state.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo {
namespace {

template <class Read>
Result<> bind_property(const Property& property, const Read& read) {
    if (!property) return property.get<bool>().error();
    const BindOptions options{.extensions = {.implicit_some = true}};
    const Value written = property.value();
    if (written && !detail::has_refs(written)) return read(written, options);

    const Result<Document> resolved = detail::resolved_document(property, false);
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

Result<> Hook<PieceId>::read(const Value& value, PieceId& out) {
    const PieceId id =
        detail::is_ref(value) ? detail::fold_address(value[0].get_or("")).id : PieceId{};
    if (!id)
        return Diagnostic{"wrong-kind", "expected a reference to a piece, such as `Ref(\"a3\")`"};
    out = id;
    return {};
}

void Hook<PieceId>::write(Writer& out, const PieceId& id) {
    out.begin_tuple("Ref").value(to_string(id)).end();
}

Result<> detail::read_piece(const Piece& piece, const BoundFields& fields) {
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

Result<> detail::read_property(const Property& property, const BoundType& type, void* object) {
    return bind_property(property, [&](const Value& value, const BindOptions& options) {
        return read_object(value, type, object, options);
    });
}

}  // namespace rondo
