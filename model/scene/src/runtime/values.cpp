#include "runtime/values.h"

#include <algorithm>
#include <cmath>
#include <limits>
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

bool is_exactly_a_float(double number) noexcept {
    return std::abs(number) <= std::numeric_limits<float>::max() &&
           static_cast<double>(static_cast<float>(number)) == number;
}

void begin_container_like(Writer& out, const Value& container) {
    switch (container.kind()) {
        case Kind::list:
            out.begin_list(Layout::one_line);
            break;
        case Kind::map:
            out.begin_map(Layout::one_line);
            break;
        case Kind::some:
            out.begin_some();
            break;
        case Kind::structure:
            out.begin_struct(container.name(), Layout::one_line);
            break;
        default:
            out.begin_tuple(container.name(), Layout::one_line);
    }
}

// Copies `value` on one line. Each Ref holds the ID that `resolve` gives for its address, unless
// that is zero. Only the containers around a Ref are opened, and all else is copied whole.
template <class Resolve>
void copy_with_addresses(Writer& out, const Value& value, const Resolve& resolve) {
    std::vector<Value> addresses;
    for_each_ref(value, [&](const Value& address) { addresses.push_back(address); });
    auto next = addresses.begin();
    std::vector<Value> open;
    std::uint32_t copied_to = 0;
    for (const Value part : value.subtree()) {
        const Span span = part.span();
        if (span.begin < copied_to) continue;
        for (; !open.empty() && open.back().span().end <= span.begin; open.pop_back()) out.end();
        if (!open.empty() && open.back().kind() == Kind::structure) out.field(part.field_name());
        if (next == addresses.end() || next->span().begin >= span.end) {
            out.value(part, Layout::one_line);
            copied_to = span.end;
        } else if (part.kind() != Kind::string) {
            begin_container_like(out, open.emplace_back(part));
        } else if (const PieceId id = resolve((*next++).get_or(""))) {
            out.value(to_string(id));
        } else {
            out.value(part);
        }
    }
    for (; !open.empty(); open.pop_back()) out.end();
}

}  // namespace

std::optional<Cell> pack_value(const PropertyValue& value) noexcept {
    using Form = PropertyValue::Form;
    Cell cell{.scope = Cell::run_time};
    const std::array<double, 4>& numbers = value.numbers;
    if (value.form == Form::boolean) {
        cell.form = Cell::Form::boolean;
        cell.first.integer = value.integer != 0 ? 1 : 0;
    } else if (value.form == Form::integer) {
        cell.form = Cell::Form::integer;
        cell.first.integer = value.integer;
    } else if (value.form == Form::number) {
        cell.form = Cell::Form::number;
        cell.first.number = numbers[0];
    } else if (value.form == Form::numbers && value.count == 2) {
        cell.form = Cell::Form::doubles;
        cell.count = 2;
        cell.first.number = numbers[0];
        cell.second.number = numbers[1];
    } else if (value.form == Form::numbers && (value.count == 3 || value.count == 4) &&
               std::all_of(numbers.begin(), numbers.end(), is_exactly_a_float)) {
        cell.form = Cell::Form::floats;
        cell.count = value.count;
        cell.first.floats[0] = static_cast<float>(numbers[0]);
        cell.first.floats[1] = static_cast<float>(numbers[1]);
        cell.second.floats[0] = static_cast<float>(numbers[2]);
        cell.second.floats[1] = static_cast<float>(numbers[3]);
    } else {
        return std::nullopt;
    }
    return cell;
}

PropertyValue unpack_value(const Cell& cell) {
    if (const Value written = value_of(cell)) {
        const bool is_plain = extensions_of(written) == Extensions();
        if (is_plain && written.kind() == Kind::string) return written.get_or("");
        return PropertyValue::from_value(written);
    }
    if (cell.form == Cell::Form::boolean) return cell.first.integer != 0;
    if (cell.form == Cell::Form::integer) return cell.first.integer;
    if (cell.form == Cell::Form::number) return cell.first.number;
    if (cell.form == Cell::Form::doubles) return std::array{cell.first.number, cell.second.number};
    PropertyValue value = std::array{cell.first.floats[0], cell.first.floats[1],
                                     cell.second.floats[0], cell.second.floats[1]};
    value.count = cell.count;
    return value;
}

Kind kind_of(const Cell& cell) noexcept {
    switch (cell.form) {
        case Cell::Form::boolean:
            return Kind::boolean;
        case Cell::Form::integer:
            return Kind::integer;
        case Cell::Form::number:
            return Kind::floating;
        case Cell::Form::floats:
        case Cell::Form::doubles:
            return Kind::tuple;
        default:
            return value_of(cell).kind();
    }
}

void write_value(Writer& out, const PropertyValue& value) {
    using Form = PropertyValue::Form;
    if (value.form == Form::boolean) {
        out.value(value.integer != 0);
    } else if (value.form == Form::integer) {
        out.value(value.integer);
    } else if (value.form == Form::number) {
        out.value(value.numbers[0]);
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

PieceId target_id(const Property& property, std::string_view address) noexcept {
    const Piece& piece = PieceAccess::piece(property);
    return PieceAccess::world(piece)->target_of(PieceAccess::record(piece),
                                                PieceAccess::cell(property), address);
}

bool has_refs(const Value& value) {
    const auto values = value.subtree();
    return std::any_of(values.begin(), values.end(), is_ref);
}

Value unwrapped_value_beneath(const Property& property) {
    if (PieceAccess::cell(property).scope != Cell::run_time) return {};
    const Piece& piece = PieceAccess::piece(property);
    const auto [table, number] = PieceAccess::world(piece)->made_from(PieceAccess::record(piece));
    const TableEntry& entry = table->entries[number];
    const Value beneath =
        value_of(effective_cell(*entry.prototype, entry.delta, PieceAccess::key(property)));
    if (!extensions_of(beneath).unwrap_newtypes) return {};
    const Value written = property.value();
    Extensions unwrapping = extensions_of(written);
    unwrapping.unwrap_newtypes = true;
    return !written || require_same_meaning(written, unwrapping) ? beneath : Value();
}

void write_resolved(Writer& out, const Property& property, bool resolves_dangling) {
    const Value written = property.value();
    if (!written) return write_value(out, unpack_value(PieceAccess::cell(property)));
    const World& world = *PieceAccess::world(PieceAccess::piece(property));
    copy_with_addresses(out, written, [&](std::string_view address) {
        const PieceId id = target_id(property, address);
        // Left as it is written, a mold's dangling Ref could name a piece of the level.
        const bool changes =
            resolves_dangling || world.find(id) || world.find(fold_address(address).id);
        return changes ? id : PieceId();
    });
}

bool is_equal_when_resolved(const Property& a, const Property& b) {
    auto next = b.value().subtree().begin();
    bool is_address = false;
    // Sizes are compared, so `next` cannot run out.
    for (const Value part : a.value().subtree()) {
        const Value other = *next++;
        const std::size_t size = part.size();
        const bool is_inner = part.id() != a.value().id();
        if (part.kind() != other.kind() || part.name() != other.name() || size != other.size() ||
            (is_inner && part.field_name() != other.field_name())) {
            return false;
        }
        if (const PieceId target = is_address ? target_id(a, part.get_or("")) : PieceId()) {
            if (target != target_id(b, other.get_or(""))) return false;
        } else if (size == 0 && !equal(part, other)) {
            return false;
        }
        is_address = is_ref(part);
    }
    return true;
}

Result<std::string> spelt_field(std::string_view name, const Allocator& allocator) {
    Writer out({.style = Style::compact, .allocator = allocator});
    const Result<std::string_view> text = out.begin_struct().field(name, 0).end().text();
    if (!text) return text.error();
    return std::string(text->substr(1, text->rfind(':') - 1));
}

std::string text_of(Writer& out) { return std::string(*out.text()); }

std::string on_one_line(const Value& value) {
    Writer out({.style = Style::one_line, .extensions = extensions_of(value)});
    return text_of(out.value(value));
}

}  // namespace rondo::detail::inline scenes
