#include "runtime/values.h"

#include <algorithm>
#include <vector>

#include "level_file/extensions.h"
#include "level_file/refs.h"
#include "rondo/detail/new_value.h"
#include "runtime/world.h"

namespace rondo {

PropertyValue::PropertyValue(const Piece& target)
    : form(Form::ron), text(target ? "Ref(\"" + to_string(target.id()) + "\")" : "None") {}

PropertyValue PropertyValue::from_value(const Value& value) {
    const Extensions extensions = detail::extensions_of(value);
    if (extensions == Extensions()) return from_ron(value.text());
    Writer out({.style = Style::one_line});
    return from_ron(detail::text_of(out.enable(extensions).value(value)));
}

PropertyValue PropertyValue::from_ron(std::string_view ron) {
    PropertyValue value(ron);
    value.form = Form::ron;
    return value;
}

}  // namespace rondo

namespace rondo::detail::inline scenes {
namespace {

// Copies `value` on one line. Each Ref holds the ID that `resolve` gives for its address, unless
// that is zero. Only the containers around a Ref are opened, and all else is copied whole.
template <class Resolve>
void copy_with_addresses(Writer& out, const Value& value, const Resolve& resolve) {
    std::vector<Value> addresses;
    for_each_ref(value, [&](const Value& address) { addresses.push_back(address); });
    auto next = addresses.begin();
    const auto holds_address = [&](const Value& part) {
        return next != addresses.end() && next->span().begin < part.span().end &&
               part.kind() != Kind::string;
    };
    copy_in_parts(out, value, holds_address, [&](const Value& part, bool is_address) {
        if (const PieceId id = is_address ? resolve(*next++) : PieceId()) {
            out.value(to_string(id));
        } else {
            out.value(part, Layout::one_line);
        }
    });
}

}  // namespace

PropertyValue unpack_value(const Cell& cell) {
    if (const Value written = value_of(cell)) {
        const bool is_plain = extensions_of(written) == Extensions();
        if (is_plain && written.kind() == Kind::string) return written.get_or("");
        return PropertyValue::from_value(written);
    }
    if (cell.form == Cell::Form::boolean) return cell.first.integer != 0;
    if (cell.form == Cell::Form::integer) return cell.first.integer;
    PropertyValue value = numbers_of(cell);
    value.form = cell.count == 0 ? PropertyValue::Form::number : PropertyValue::Form::numbers;
    value.count = cell.count;
    value.is_float = cell.is_float;
    return value;
}

void write_value(Writer& out, const PropertyValue& value) {
    using Form = PropertyValue::Form;
    if (const Cell cell = pack_value(value); cell.form != Cell::Form::missing) {
        write_packed(out, cell);
    } else if (value.form == Form::string) {
        out.value(value.text);
    } else if (value.form == Form::numbers && value.count >= 2 && value.count <= 4) {
        out.begin_tuple();
        for (const double number : std::span(value.numbers).first(value.count)) out.value(number);
        out.end();
    } else {
        out.fail({"wrong-kind", "a tuple of numbers has 2, 3 or 4 of them"});
    }
}

HeldCell held_by(const Property& property, const Cell& cell) noexcept {
    const Piece& piece = PieceAccess::piece(property);
    return {*PieceAccess::world(piece), PieceAccess::record(piece), cell};
}

PieceId target_id(const HeldCell& held, const Value& address) noexcept {
    return held.world.target_of(held.record, author_of(held.cell, address), address.get_or(""));
}

Result<Document> document_for(const PropertyValue& value, const Allocator& allocator) {
    const ParseOptions options{.file = "<run time>", .allocator = allocator};
    if (value.form == PropertyValue::Form::ron) return parse(value.text, options);
    Writer out({.style = Style::one_line, .allocator = allocator});
    write_value(out, value);
    const Result<std::string_view> text = out.text();
    if (!text) return text.error();
    return parse(*text, options);
}

Place place_of(const Property& property, const Cell& cell, const Value& part) {
    return PieceAccess::world(PieceAccess::piece(property))->place_of(author_of(cell, part));
}

bool has_refs(const Value& value) {
    const auto values = value.subtree();
    return std::any_of(values.begin(), values.end(), is_ref);
}

Value unwrapped_value_beneath(const Property& property) {
    if (PieceAccess::cell(property).scope != Cell::run_time) return {};
    const Piece& piece = PieceAccess::piece(property);
    const KeyInfo& key = info_of(PieceAccess::key(property));
    const Value beneath = value_of(PieceAccess::world(piece)->cell_in_files(
        PieceAccess::record(piece), key.property()->key()));
    const Value written = property.value();
    if (!extensions_of(beneath).unwrap_newtypes || extensions_of(written).unwrap_newtypes)
        return {};
    Extensions unwrapping = extensions_of(written);
    unwrapping.unwrap_newtypes = true;
    return !written || require_same_meaning(written, unwrapping) ? beneath : Value();
}

void write_resolved(Writer& out, const Property& property, bool resolves_dangling) {
    const Cell cell = PieceAccess::cell(property);
    if (is_packed(cell)) return write_packed(out, cell);
    // A property that exists lacks its cell only if there was no memory to put its value together.
    if (cell.form == Cell::Form::missing) return static_cast<void>(out.fail(out_of_memory()));
    const World& world = *PieceAccess::world(PieceAccess::piece(property));
    copy_with_addresses(out, value_of(cell), [&](const Value& written) {
        const std::string_view address = written.get_or("");
        const PieceId id = target_id(held_by(property, cell), written);
        // Left as it is written, a mold's dangling Ref could name a piece of the level.
        const bool changes =
            resolves_dangling || world.find(id) || world.find(fold_address(address).id);
        return changes ? id : PieceId();
    });
}

Result<PropertyValue> resolved_value(const Property& property,
                                     absl::FunctionRef<PieceId(PieceId)> redirect) {
    const Cell cell = PieceAccess::cell(property);
    if (cell.form == Cell::Form::missing) return out_of_memory();
    Writer out({.style = Style::one_line});
    copy_with_addresses(out.enable(extensions_of(value_of(cell))), value_of(cell),
                        [&](const Value& address) {
                            return redirect(target_id(held_by(property, cell), address));
                        });
    const Result<std::string_view> text = out.text();
    if (!text) return text.error();
    return PropertyValue::from_ron(*text);
}

Result<PropertyValue> resolved_value(const Property& property) {
    return resolved_value(property, [](PieceId target) { return target; });
}

bool is_equal_when_resolved(const HeldCell& a, const HeldCell& b) {
    // Under another header, the same text may be another value.
    if (extensions_of(value_of(a.cell)) != extensions_of(value_of(b.cell))) return false;
    auto next = value_of(b.cell).subtree().begin();
    bool is_address = false;
    // Sizes are compared, so `next` cannot run out.
    for (const Value part : value_of(a.cell).subtree()) {
        const Value other = *next++;
        const std::size_t size = part.size();
        const bool is_inner = part.id() != a.cell.value;
        if (part.kind() != other.kind() || part.name() != other.name() || size != other.size() ||
            (is_inner && part.field_name() != other.field_name())) {
            return false;
        }
        if (const PieceId target = is_address ? target_id(a, part) : PieceId()) {
            if (target != target_id(b, other)) return false;
        } else if (size == 0 && !equal(part, other)) {
            return false;
        }
        is_address = is_ref(part);
    }
    return true;
}

}  // namespace rondo::detail::inline scenes
