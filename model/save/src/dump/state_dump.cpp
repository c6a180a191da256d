#include <algorithm>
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
void dump_state_number(Writer& out, std::uint64_t bits, bool is_float) {
    const auto number = std::bit_cast<double>(bits);
    if (const auto narrow = std::bit_cast<float>(static_cast<std::uint32_t>(bits)); is_float) {
        std::isnan(narrow) ? out.begin_tuple("Bits").value(Number(bits).hex(8).suffix("u32")).end()
                           : out.value(Number(narrow).suffix("f32"));
    } else if (std::isnan(number) && bits != plain_nan_bits) {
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
            return dump_state_number(out, value.words[0], value.is_float);
        case StateTag::string:
            return write_text_or_bytes(out, value.text);
        case StateTag::ron:
            write_text_or_bytes(out.begin_tuple("Ron"), value.text);
            break;
        default:
            out.begin_tuple();
            for (std::size_t i = 0; i < number_count(value.tag); ++i) {
                dump_state_number(out, value.words[i], value.is_float);
            }
    }
    out.end();
}

void dump_piece_and_parent(Writer& out, std::uint64_t id, std::uint64_t parent) {
    out.field("id", to_hex(id));
    if (parent != 0) out.field("parent", to_hex(parent));
}

void dump_mold(Writer& out, const StateRecord::Mold& mold) {
    out.field("mold").begin_struct(Layout::one_line);
    if ((mold.id_high | mold.id_low) != 0) {
        out.field("id", to_hex(mold.id_high) + to_hex(mold.id_low));
    }
    write_text_or_bytes(out.field("path"), mold.path);
    out.end();
}

constexpr std::string_view placement_names[] = {"Moved", "ByType", "Cloned"};

void dump_placement(Writer& out, const StateRecord::Placement& placement) {
    dump_piece_and_parent(out.begin_struct(placement_names[placement.how]), placement.piece,
                          placement.parent);
    out.field("spawns_before", placement.spawns_before);
    if (placement.how == StateRecord::Placement::by_type)
        write_text_or_bytes(out.field("type"), placement.type);
    if (placement.how == StateRecord::Placement::cloned) {
        dump_mold(out.field("original", to_hex(placement.original)), placement.mold);
        out.field("copy", to_hex(placement.copy));
    }
    out.end();
}

void dump_parts_of_version_2(Writer& out, const StateRecord& state) {
    out.field("patched").begin_list();
    for (const auto& [piece, path, action, value] : state.patched) {
        write_text_or_bytes(out.begin_tuple(StateRecord::actions[action]).value(to_hex(piece)),
                            path);
        dump_state_value(out, value);
        out.end();
    }
    out.end().field("placed").begin_list();
    for (const StateRecord::Placement& placement : state.placed) dump_placement(out, placement);
    out.end().field("renamed").begin_list();
    for (const auto& [piece, name] : state.renamed) {
        write_text_or_bytes(out.begin_tuple().value(to_hex(piece)), name);
        out.end();
    }
    out.end();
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

bool is_written_as_float(const Value& number) {
    return number.kind() == Kind::tuple ? number[0].suffix() == "u32" : number.suffix() == "f32";
}

// They are floats if all are written so, and the version has floats.
StateValue read_state_numbers(FieldReader& in, std::span<const Value> numbers, bool has_floats) {
    StateValue value{
        .tag = tag_of_numbers(numbers.size()),
        .is_float = has_floats && std::all_of(numbers.begin(), numbers.end(), is_written_as_float)};
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        value.words[i] = numbers[i].kind() == Kind::tuple ? in.get<std::uint64_t>(numbers[i][0])
                         : value.is_float
                             ? std::bit_cast<std::uint32_t>(in.get<float>(numbers[i]))
                             : std::bit_cast<std::uint64_t>(in.get<double>(numbers[i]));
    }
    return value;
}

StateValue read_state_value(FieldReader& in, const Value& content, bool has_floats) {
    if (content.kind() == Kind::boolean) {
        return {content.get_or(false) ? StateTag::yes : StateTag::no};
    }
    if (content.kind() == Kind::integer) {
        return {StateTag::integer, {static_cast<std::uint64_t>(in.get<std::int64_t>(content))}};
    }
    if (content.kind() == Kind::string || content.kind() == Kind::bytes) {
        return {StateTag::string, {}, read_text_or_bytes(in, content)};
    }
    if (is_number(content)) return read_state_numbers(in, {&content, 1}, has_floats);
    if (is_tuple_of_numbers(content)) {
        std::vector<Value> numbers;
        for (const Value item : content) numbers.push_back(item);
        return read_state_numbers(in, numbers, has_floats);
    }
    // By hand, a list or a struct may be written as it is.
    return {StateTag::ron,
            {},
            is_wrapped(content, "Ron") ? read_text_or_bytes(in, content[0]) : content.text()};
}

// The position of the value's name among `names`.
std::uint8_t read_variant_index(FieldReader& in, const Value& value, std::string_view what,
                                KnownNames names) {
    const auto found = std::find(names.begin(), names.end(), value.name());
    if (found != names.end()) return static_cast<std::uint8_t>(found - names.begin());
    in.unknown_variant(value, what, names);
    return 0;
}

StateRecord::Placement read_placement(FieldReader& in, const Value& fields) {
    using Placement = StateRecord::Placement;
    constexpr std::string_view of_clone[] = {"id",       "parent", "spawns_before",
                                             "original", "mold",   "copy"};
    constexpr std::string_view of_typed[] = {"id", "parent", "spawns_before", "type"};
    const auto how =
        static_cast<Placement::How>(read_variant_index(in, fields, "placement", placement_names));
    in.check_fields(fields, how == Placement::cloned
                                ? KnownNames(of_clone)
                                : KnownNames(of_typed, how == Placement::moved ? 3 : 4));
    Placement placement{how, read_piece_id(in, fields["id"]),
                        fields["parent"] ? read_piece_id(in, fields["parent"]) : 0,
                        in.get_or<std::uint32_t>(fields["spawns_before"], 0)};
    if (how == Placement::by_type) placement.type = read_text_or_bytes(in, fields["type"]);
    if (how != Placement::cloned) return placement;
    placement.original = read_piece_id(in, fields["original"]);
    if (fields["mold"]) placement.mold = read_mold(in, fields["mold"]);
    if (fields["copy"]) placement.copy = read_piece_id(in, fields["copy"]);
    return placement;
}

void read_parts_of_version_2(FieldReader& in, const Value& dump, StateRecord& state) {
    for (const Value patch : in.optional(dump["patched"], Kind::list)) {
        const std::uint8_t action = read_variant_index(in, patch, "patch", StateRecord::actions);
        if (patch.kind() != Kind::tuple || patch.size() != 3)
            in.reject(patch, "a patch is a piece, a path and a value");
        if (!in.ok()) return;
        state.patched.push_back({read_piece_id(in, patch[0]), read_text_or_bytes(in, patch[1]),
                                 action, read_state_value(in, patch[2], true)});
    }
    for (const Value fields : in.optional(dump["placed"], Kind::list)) {
        if (in.ok()) state.placed.push_back(read_placement(in, fields));
    }
    for (const Value pair : in.optional(dump["renamed"], Kind::list)) {
        if (pair.kind() != Kind::tuple || pair.size() != 2)
            in.reject(pair, "expected a piece and its name");
        if (in.ok())
            state.renamed.push_back({read_piece_id(in, pair[0]), read_text_or_bytes(in, pair[1])});
    }
}

StateRecord read_state(FieldReader& in, const Value& dump) {
    const bool is_version_2 = dump["version"].get_or(1) == 2;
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
                {piece, read_text_or_bytes(in, name), read_state_value(in, content, is_version_2)});
            if (given.emplace(piece, state.changed.back().property).second) continue;
            in.reject(name, "this property of the piece is given twice");
        }
    }
    for (const Value id : in.optional(dump["destroyed"], Kind::list)) {
        state.destroyed.push_back(read_piece_id(in, id));
    }
    read_parts_of_version_2(in, dump, state);
    return state;
}

}  // namespace

Result<> dump_state(Writer& out, std::string_view bytes, const DumpOptions& options) {
    const Result<StateRecord> state = decode_state(bytes, save_options_of(options));
    if (!state) return state.error();
    begin_dump(out, state_dump_name, bytes);
    out.field("id_generator", Number(state->id_generator).hex(16));
    out.field("spawned").begin_list();
    for (const StateRecord::Spawn& spawn : state->spawned) {
        dump_piece_and_parent(out.begin_struct(), spawn.id, spawn.parent);
        dump_mold(out, spawn.mold);
        out.end();
    }
    dump_changes(out.end().field("changed").begin_map(), state->changed);
    out.end().field("destroyed").begin_list();
    for (const std::uint64_t id : state->destroyed) out.value(to_hex(id));
    out.end();
    if (state->version() >= 2) dump_parts_of_version_2(out, *state);
    out.end();
    return {};
}

Result<Buffer> pack_state(const Value& dump, const DumpOptions& options) {
    FieldReader in = FieldReader::strict(dump, bad_save_dump);
    in.check_fields(dump, {"version", "game_version", "id_generator", "spawned", "changed",
                           "destroyed", "patched", "placed", "renamed"});
    const std::uint32_t game_version = read_dump_versions(in, dump, 2);
    StateRecord state = read_state(in, dump);
    if (!in.ok()) return in.error();
    return encode_state(std::move(state), game_version, options.allocator);
}

}  // namespace rondo::detail
