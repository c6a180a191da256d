#include <algorithm>

#include <rapidjson/document.h>

#include "peers/peers.h"

namespace rondo::bench {
namespace {

const bool rapidjson_is_described =
    register_description([] { return std::string("RapidJSON " RAPIDJSON_VERSION_STRING); });

void parse_in_pool(const std::string& json, std::vector<char>& memory) {
    rapidjson::MemoryPoolAllocator<> pool(memory.data(), memory.size());
    rapidjson::Document document(&pool);
    document.Parse<rapidjson::kParseValidateEncodingFlag | rapidjson::kParseFullPrecisionFlag>(
        json.c_str());
    require(!document.HasParseError(), "RapidJSON refuses the text");
}

}  // namespace

Side rapidjson_parse(const MakeTexts& make) {
    return timed("RapidJSON", [make] {
        std::vector<std::string> texts = make();
        std::size_t longest = 0;
        for (const std::string& text : texts) longest = std::max(longest, text.size());
        return
            [texts = std::move(texts), memory = std::vector<char>(4 * longest + 4096)]() mutable {
                for (const std::string& text : texts) parse_in_pool(text, memory);
            };
    });
}

}  // namespace rondo::bench
