#include <bit>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "dump/dump.h"
#include "rondo/detail/hex.h"
#include "rondo/detail/state_record.h"

namespace rondo::detail {
namespace {

constexpr std::uint64_t plain_nan_bits = 0x7FF8'0000'0000'0000;

// RON has one NaN of each sign. Any other is given by its bits.
void dump_state_number(Writer& out, std::uint64_t bits) {
    const auto number = std::bit_cast<double>(bits);
    if (std::isnan(number) && bits != plain_nan_bits) {
        out.begin_tuple("Bits").value(Number(bits).hex(16)).end();
    } else {
        out.value(number);
    }
}

void dump_state_value(Writer& out, const StateValue& value) {
    switch (value.tag) {
        case StateTag::no:
        case StateTag::yes:
            out.value(value.tag == StateTag::yes);
            return;
        case StateTag::integer:
            out.value(static_cast<std::int64_t>(value.words[0]));
            return;
        case StateTag::number:
            return dump_state_number(out, value.words[0]);
        case StateTag::string:
            return write_text_or_bytes(out, value.text);
        case StateTag::ron:
            write_text_or_bytes(out.begin_tuple("Ron"), value.text);
            break;
        default:
            out.begin_tuple();
            for (std::size_t i = 0; i < number_count(value.tag); ++i) {
                dump_state_number(out, value.words[i]);
            }
    }
    out.end();
}

void dump_spawn(Writer& out, const StateRecord::Spawn& spawn) {
    const StateRecord::Mold& mold = spawn.mold;
    out.begin_struct().field("id", to_hex(spawn.id));
    if (spawn.parent != 0) out.field("parent", to_hex(spawn.parent));
    out.field("mold").begin_struct(Layout::one_line);
    if ((mold.id_high | mold.id_low) != 0) {
        out.field("id", to_hex(mold.id_high) + to_hex(mold.id_low));
    }
    write_text_or_bytes(out.field("path"), mold.path);
    out.end().end();
}

void dump_changes(Writer& out, const std::vector<StateRecord::Set>& changed) {
    for (auto set = changed.begin(); set != changed.end(); out.end()) {
        const std::uint64_t piece = set->piece;
        out.value(to_hex(piece)).begin_map();
        for (; set != changed.end() && set->piece == piece; ++set) {
            write_text_or_bytes(out, set->property);
            dump_state_value(out, set->value);
        }
    }
}

std::uint64_t read_piece_id(FieldReader& in, const Value& id) {
    const std::optional<std::uint64_t> bits = parse_hex(in.get<std::string_view>(id));
    if (!bits) in.reject(id, "a piece's ID is 1 to 16 hex digits");
    return bits.value_or(0);
}

StateRecord::Mold read_mold(FieldReader& in, const Value& reference) {
    in.check_fields(reference, {"id", "path"});
    const std::string_view path = read_text_or_bytes(in, reference["path"]);
    const auto digits = in.get_or<std::string_view>(reference["id"], {});
    const auto id = parse_hex128<std::array<std::uint64_t, 2>>(digits);
    if (id) return {(*id)[0], (*id)[1], path};
    if (!digits.empty()) in.reject(reference["id"], "a mold's ID is 32 hex digits");
    return {0, 0, path};
}

bool is_wrapped(const Value& value, std::string_view name) {
    return value.kind() == Kind::tuple && value.name() == name && value.size() == 1;
}

bool is_number(const Value& value) {
    return value.kind() == Kind::floating || is_wrapped(value, "Bits");
}

bool is_tuple_of_numbers(const Value& value) {
    if (value.kind() != Kind::tuple || !value.name().empty()) return false;
    for (const Value item : value) {
        if (!is_number(item) && item.kind() != Kind::integer) return false;
    }
    return value.size() >= 2 && value.size() <= 4;
}

std::uint64_t read_number_bits(FieldReader& in, const Value& number) {
    if (number.kind() == Kind::tuple) return in.get<std::uint64_t>(number[0]);
    return std::bit_cast<std::uint64_t>(in.get<double>(number));
}

StateValue read_state_value(FieldReader& in, const Value& content) {
    if (content.kind() == Kind::boolean) {
        return {content.get_or(false) ? StateTag::yes : StateTag::no};
    }
    if (content.kind() == Kind::integer) {
        return {StateTag::integer, {static_cast<std::uint64_t>(in.get<std::int64_t>(content))}};
    }
    if (content.kind() == Kind::string || content.kind() == Kind::bytes) {
        return {StateTag::string, {}, read_text_or_bytes(in, content)};
    }
    if (is_number(content)) return {StateTag::number, {read_number_bits(in, content)}};
    if (is_tuple_of_numbers(content)) {
        StateValue tuple{tag_of_numbers(content.size())};
        for (std::size_t i = 0; i < content.size(); ++i)
            tuple.words[i] = read_number_bits(in, content[i]);
        return tuple;
    }
    // By hand, a list or a struct may be written as it is.
    return {StateTag::ron,
            {},
            is_wrapped(content, "Ron") ? read_text_or_bytes(in, content[0]) : content.text()};
}

StateRecord read_state(FieldReader& in, const Value& dump) {
    StateRecord state{in.get_or<std::uint64_t>(dump["id_generator"], 0)};
    for (const Value spawn : in.optional(dump["spawned"], Kind::list)) {
        in.check_fields(spawn, {"id", "parent", "mold"});
        if (!in.ok()) break;
        state.spawned.push_back({read_piece_id(in, spawn["id"]),
                                 spawn["parent"] ? read_piece_id(in, spawn["parent"]) : 0,
                                 read_mold(in, spawn["mold"])});
    }
    std::set<std::pair<std::uint64_t, std::string_view>> given;
    for (const auto& [id, properties] : in.optional(dump["changed"], Kind::map).entries()) {
        const std::uint64_t piece = read_piece_id(in, id);
        for (const auto& [name, content] : in.optional(properties, Kind::map).entries()) {
            state.changed.push_back(
                {piece, read_text_or_bytes(in, name), read_state_value(in, content)});
            if (given.emplace(piece, state.changed.back().property).second) continue;
            in.reject(name, "this property of the piece is given twice");
        }
    }
    for (const Value id : in.optional(dump["destroyed"], Kind::list)) {
        state.destroyed.push_back(read_piece_id(in, id));
    }
    return state;
}

}  // namespace

Result<> dump_state(Writer& out, std::string_view bytes, const DumpOptions& options) {
    const Result<StateRecord> state = decode_state(bytes, save_options_of(options));
    if (!state) return state.error();
    begin_dump(out, state_dump_name, bytes);
    out.field("id_generator", Number(state->id_generator).hex(16));
    out.field("spawned").begin_list();
    for (const StateRecord::Spawn& spawn : state->spawned) dump_spawn(out, spawn);
    dump_changes(out.end().field("changed").begin_map(), state->changed);
    out.end().field("destroyed").begin_list();
    for (const std::uint64_t id : state->destroyed) out.value(to_hex(id));
    out.end().end();
    return {};
}

Result<Buffer> pack_state(const Value& dump, const DumpOptions& options) {
    FieldReader in = FieldReader::strict(dump, bad_save_dump);
    in.check_fields(dump,
                    {"version", "game_version", "id_generator", "spawned", "changed", "destroyed"});
    const std::uint32_t game_version = read_dump_versions(in, dump);
    StateRecord state = read_state(in, dump);
    if (!in.ok()) return in.error();
    return encode_state(std::move(state), game_version, options.allocator);
}

}  // namespace rondo::detail
