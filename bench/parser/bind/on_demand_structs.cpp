// What a careful user of simdjson writes: one pass over each object, which takes its fields in any
// order and refuses unknown and missing ones, as Rondo's side does.
#include <string_view>

#include <simdjson.h>

#include "harness/level.h"
#include "parser/bind/level_structs.h"

namespace rondo::bench::structs {
namespace {

using Json = simdjson::ondemand::value;

void fill(Json json, std::string& out) { out = json.get_string().value(); }
void fill(Json json, float& out) { out = static_cast<float>(json.get_double().value()); }
void fill(Json json, bool& out) { out = json.get_bool(); }
void fill(Json json, std::int32_t& out) {
    out = static_cast<std::int32_t>(json.get_int64().value());
}
void fill(Json json, std::uint32_t& out) {
    out = static_cast<std::uint32_t>(json.get_uint64().value());
}
void fill(Json json, Piece& out);

void fill(Json json, std::array<float, 2>& out) {
    std::size_t count = 0;
    for (const Json item : json.get_array()) fill(item, out.at(count++));
    if (count != out.size()) fail("a number is missing");
}

template <class Item>
void fill(Json json, std::vector<Item>& out) {
    simdjson::ondemand::array items = json.get_array();
    out.reserve(items.count_elements());
    for (const Json item : items) fill(item, out.emplace_back());
}

void fill(Json json, Image& out) {
    int required = 0;
    for (simdjson::ondemand::field field : json.get_object()) {
        const simdjson::ondemand::raw_json_string key = field.key();
        if (key.unsafe_is_equal("id")) {
            fill(field.value(), out.id);
            ++required;
        } else if (key.unsafe_is_equal("path")) {
            fill(field.value(), out.path);
            ++required;
        } else {
            fail("a field is unknown");
        }
    }
    require(required >= 2, "a field is missing");
}

void fill(Json json, Props& out) {
    int required = 0;
    for (simdjson::ondemand::field field : json.get_object()) {
        const simdjson::ondemand::raw_json_string key = field.key();
        if (key.unsafe_is_equal("position")) {
            fill(field.value(), out.position);
            ++required;
        } else if (key.unsafe_is_equal("scale")) {
            fill(field.value(), out.scale);
        } else if (key.unsafe_is_equal("rotation")) {
            fill(field.value(), out.rotation);
        } else if (key.unsafe_is_equal("layer")) {
            fill(field.value(), out.layer);
        } else if (key.unsafe_is_equal("visible")) {
            fill(field.value(), out.visible);
        } else if (key.unsafe_is_equal("tags")) {
            fill(field.value(), out.tags);
        } else if (key.unsafe_is_equal("image")) {
            fill(field.value(), out.image);
            ++required;
        } else {
            fail("a field is unknown");
        }
    }
    require(required >= 2, "a field is missing");
}

void fill(Json json, Piece& out) {
    int required = 0;
    for (simdjson::ondemand::field field : json.get_object()) {
        const simdjson::ondemand::raw_json_string key = field.key();
        if (key.unsafe_is_equal("id")) {
            fill(field.value(), out.id);
            ++required;
        } else if (key.unsafe_is_equal("parent")) {
            fill(field.value(), out.parent);
        } else if (key.unsafe_is_equal("type")) {
            fill(field.value(), out.type);
            ++required;
        } else if (key.unsafe_is_equal("name")) {
            fill(field.value(), out.name);
            ++required;
        } else if (key.unsafe_is_equal("props")) {
            fill(field.value(), out.props);
            ++required;
        } else {
            fail("a field is unknown");
        }
    }
    require(required >= 4, "a field is missing");
}

void fill(Json json, Level& out) {
    int required = 0;
    for (simdjson::ondemand::field field : json.get_object()) {
        const simdjson::ondemand::raw_json_string key = field.key();
        if (key.unsafe_is_equal("version")) {
            fill(field.value(), out.version);
            ++required;
        } else if (key.unsafe_is_equal("pieces")) {
            fill(field.value(), out.pieces);
            ++required;
        } else {
            fail("a field is unknown");
        }
    }
    require(required >= 2, "a field is missing");
}

Level read_on_demand(simdjson::ondemand::parser& parser, const simdjson::padded_string& text) {
    simdjson::ondemand::document document = parser.iterate(text);
    Level level;
    fill(document.get_value(), level);
    require(document.current_location().error() == simdjson::OUT_OF_BOUNDS,
            "text follows the level");
    return level;
}

}  // namespace

Side filled_on_demand(std::size_t count) {
    return timed("simdjson On-Demand, by hand", [count] {
        simdjson::padded_string text(level_json(count));
        simdjson::ondemand::parser parser;
        require(read_on_demand(parser, text) == must(from_ron<Level>(level_ron(count))),
                "the structs differ");
        return [count, text = std::move(text), parser = std::move(parser)]() mutable {
            require(read_on_demand(parser, text).pieces.size() == count, "pieces are missing");
        };
    });
}

}  // namespace rondo::bench::structs
