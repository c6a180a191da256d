#include "parser/pull/on_demand.h"

#include <bit>

#include <simdjson.h>

namespace rondo::bench {
namespace {

namespace ondemand = simdjson::ondemand;

std::uint64_t demand_names(ondemand::value level) {
    std::uint64_t sum = 0;
    for (ondemand::object piece : level.find_field("pieces").get_array()) {
        sum += piece.find_field("name").get_string().value().size();
    }
    return sum;
}

std::uint64_t demand_sum(ondemand::value value) {
    std::uint64_t sum = 0;
    switch (value.type().value()) {
        case ondemand::json_type::object:
            for (ondemand::field field : value.get_object()) {
#ifdef RONDO_SYSTEM_SIMDJSON  // which may be too old to give a key as it is written
                sum += field.unescaped_key().value().size();
#else
                // The key as written, which is faster than resolving its escapes.
                sum += field.escaped_key().size();
#endif
                sum += demand_sum(field.value());
            }
            return sum;
        case ondemand::json_type::array:
            for (const ondemand::value item : value.get_array()) sum += demand_sum(item);
            return sum;
        case ondemand::json_type::string:
            return value.get_string().value().size();
        case ondemand::json_type::number: {
            const ondemand::number number = value.get_number();
            return number.is_double() ? std::bit_cast<std::uint64_t>(number.get_double())
                                      : static_cast<std::uint64_t>(number.get_int64());
        }
        case ondemand::json_type::boolean:
            return value.get_bool().value() ? 1 : 0;
        default:
            return 0;
    }
}

Side on_demand(const MakeText& make, const MakeSum& expected,
               std::uint64_t (*walk)(ondemand::value)) {
    return timed("simdjson On-Demand", [=] {
        return [walk, text = simdjson::padded_string(make()), sum = expected(),
                parser = ondemand::parser()]() mutable {
            ondemand::document document = parser.iterate(text);
            require(walk(document) == sum, "On-Demand read other values");
        };
    });
}

}  // namespace

Side on_demand_names(const MakeText& make, const MakeSum& expected) {
    return on_demand(make, expected, demand_names);
}

Side on_demand_every_value(const MakeText& make, const MakeSum& expected) {
    return on_demand(make, expected, demand_sum);
}

}  // namespace rondo::bench
