#include <bit>

#include <simdjson.h>

#include "peers/peers.h"

namespace rondo::bench {
namespace {

namespace dom = simdjson::dom;

std::string describe_simdjson() {
#ifdef RONDO_SYSTEM_SIMDJSON
    const char* build = "the system's build";
#else
    const char* build = "built with the same compiler and flags";
#endif
    return "simdjson " + std::to_string(simdjson::SIMDJSON_VERSION_MAJOR) + "." +
           std::to_string(simdjson::SIMDJSON_VERSION_MINOR) + "." +
           std::to_string(simdjson::SIMDJSON_VERSION_REVISION) + ", " +
           std::string(simdjson::get_active_implementation()->name()) + " kernel, " + build;
}

const bool simdjson_is_described = register_description(describe_simdjson);

dom::element parse_dom(dom::parser& parser, const simdjson::padded_string& json) {
    dom::element root;
    if (const auto error = parser.parse(json).get(root)) fail(simdjson::error_message(error));
    return root;
}

std::uint64_t sum_dom(dom::element element) {
    std::uint64_t sum = 0;
    switch (element.type()) {
        case dom::element_type::OBJECT: {
            const dom::object object = element.get_object().value_unsafe();
            for (const auto [key, value] : object) sum += key.size() + sum_dom(value);
            return sum;
        }
        case dom::element_type::ARRAY: {
            const dom::array array = element.get_array().value_unsafe();
            for (const dom::element item : array) sum += sum_dom(item);
            return sum;
        }
        case dom::element_type::STRING:
            return element.get_string().value_unsafe().size();
        case dom::element_type::INT64:
            return static_cast<std::uint64_t>(element.get_int64().value_unsafe());
        case dom::element_type::UINT64:
            return element.get_uint64().value_unsafe();
        case dom::element_type::DOUBLE:
            return std::bit_cast<std::uint64_t>(element.get_double().value_unsafe());
        case dom::element_type::BOOL:
            return element.get_bool().value_unsafe() ? 1 : 0;
        default:
            return 0;
    }
}

}  // namespace

Side simdjson_parse(const MakeTexts& make) {
    return timed("simdjson", [make] {
        std::vector<simdjson::padded_string> texts;
        for (const std::string& text : make()) texts.emplace_back(text);
        return [texts = std::move(texts), parser = dom::parser()]() mutable {
            for (const simdjson::padded_string& text : texts) keep(parse_dom(parser, text));
        };
    });
}

Side simdjson_fallback_parse(const MakeText& make) {
    return timed("simdjson, fallback kernel", [make] {
        const auto* fallback = simdjson::get_available_implementations()["fallback"];
        if (fallback == nullptr) skip("simdjson is built without its fallback kernel");
        simdjson::padded_string text(make());
        dom::parser parser;
        require(
            fallback->create_dom_parser_implementation(text.size(), simdjson::DEFAULT_MAX_DEPTH,
                                                       parser.implementation) == simdjson::SUCCESS,
            "simdjson could not set up its fallback kernel");
        return [text = std::move(text), parser = std::move(parser)]() mutable {
            keep(parse_dom(parser, text));
        };
    });
}

Side simdjson_read(const MakeText& make) {
    return timed("simdjson", [make] {
        return [text = simdjson::padded_string(make()), parser = dom::parser()]() mutable {
            keep(sum_dom(parse_dom(parser, text)));
        };
    });
}

std::uint64_t simdjson_checksum(const std::string& json) {
    dom::parser parser;
    return sum_dom(parse_dom(parser, json));
}

}  // namespace rondo::bench
