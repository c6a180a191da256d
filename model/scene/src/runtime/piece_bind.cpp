#include "runtime/piece_bind.h"

#include <algorithm>

#include "level_file/refs.h"
#include "project/project_state.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/detail/new_value.h"
#include "runtime/values.h"
#include "runtime/world.h"

namespace rondo {
namespace {

std::size_t count_of(const std::vector<Diagnostic>* diagnostics) noexcept {
    return diagnostics != nullptr ? diagnostics->size() : 0;
}

// An error that no reader has reported.
Result<> refuse_binding(const Diagnostic& error, const BindOptions& options) {
    if (options.errors != nullptr) options.errors->push_back(error);
    return error;
}

template <class Read>
Result<> bind_property(const Property& property, BindOptions options, const Read& read) {
    if (!property) return refuse_binding(property.get<bool>().error(), options);
    options.extensions.implicit_some = true;
    if (detail::unwrapped_value_beneath(property)) options.extensions.unwrap_newtypes = true;
    detail::Cell cell = detail::PieceAccess::cell(property);
    const Value written = value_of(cell);
    // A patched or edited value does not stand where its text says.
    const bool is_in_place =
        written && cell.second.origin->excerpts.empty() &&
        !detail::PieceAccess::world(detail::PieceAccess::piece(property))->content->has_excerpts();
    if (is_in_place && !detail::has_refs(written)) {
        return read(written, options);
    }

    // A Hook reads from a Value, and no file has this one: it was patched or set at run time, or
    // its Refs have other targets in each copy.
    const Extensions extensions = detail::extensions_of(written);
    Writer out({.style = Style::compact, .extensions = extensions});
    Parser parser({.extensions = extensions});
    Result<Value> resolved = written;
    if (!written || detail::has_refs(written)) {
        // A float that is read as a double keeps its exact value.
        cell.is_float = false;
        is_packed(cell) ? write_packed(out, cell) : detail::write_resolved(out, property, true);
        resolved = out.text() ? parser.parse(*out.text()) : out.text().error();
    }
    if (!resolved) return refuse_binding(resolved.error(), options);
    const std::size_t warnings = count_of(options.warnings);
    const std::size_t errors = count_of(options.errors);
    const Result<> status = read(*resolved, options);

    // The places are in a text that nobody wrote.
    const auto move_to_property = [&](Diagnostic& diagnostic) {
        const auto values = resolved->subtree();
        const auto culprit = std::find_if(values.begin(), values.end(), [&](const Value& each) {
            return each.span().begin >= diagnostic.place.offset;
        });
        const std::uint32_t distance =
            culprit != values.end() ? (*culprit).id() - resolved->id() : 0;
        diagnostic.place =
            written ? place_of(property, cell, detail::value_after(written, distance)) : Place{};
        diagnostic.notes.clear();
    };
    for (std::size_t i = warnings; i < count_of(options.warnings); ++i) {
        move_to_property((*options.warnings)[i]);
    }
    for (std::size_t i = errors; i < count_of(options.errors); ++i) {
        move_to_property((*options.errors)[i]);
    }
    if (status) return {};
    Diagnostic error = status.error();
    move_to_property(error);
    return error;
}

Result<> bind_field(const Piece& piece, const detail::BoundFields& fields, std::size_t index,
                    const BindOptions& options) {
    const detail::MemberRules& rules = fields.rules(index);
    if (rules.is_flattened) {
        const Result<detail::BoundFields> inner = fields.flattened(index);
        return inner ? detail::read_piece(piece, *inner, options)
                     : refuse_binding(inner.error(), options);
    }
    const auto find = [&](std::string_view name) {
        return piece[detail::PieceAccess::world(piece)->project->key(name)];
    };
    Property property = find(fields.name(index));
    for (std::size_t i = 0; i < rules.alias_count && !property; ++i) {
        if (const Property aliased = find(rules.aliases[i])) property = aliased;
    }
    if (!property && !fields.is_required(index)) return {};
    return bind_property(property, options, [&](const Value& value, const BindOptions& all) {
        return fields.read(index, value, all);
    });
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

Result<> detail::read_piece(const Piece& piece, const BoundFields& fields,
                            const BindOptions& options) RONDO_TRY {
    if (!piece) return refuse_binding(no_such_piece(), options);
    Result<> first;
    for (std::size_t i = 0; i < fields.size() && (first || options.errors != nullptr); ++i) {
        Result<> status = bind_field(piece, fields, i, options);
        if (status.error().code == out_of_memory().code) return status;
        if (first) first = std::move(status);
    }
    return first;
}
RONDO_OR_OUT_OF_MEMORY

Result<> detail::scenes::read_whole(const Property& property, const BoundType& type, void* object,
                                    const BindOptions& options) RONDO_TRY {
    return bind_property(property, options, [&](const Value& value, const BindOptions& all) {
        return read_object(value, type, object, all);
    });
}
RONDO_OR_OUT_OF_MEMORY

Result<> detail::read_property_if_present(const Property& property, const BoundType& type,
                                          void* object, const BindOptions& options) RONDO_TRY {
    if (!property) return {};
    return bind_property(property, options, [&](const Value& value, const BindOptions& all) {
        return read_if_present(value, type, object, all);
    });
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace rondo
