#include "peers/peers.h"

#ifdef RONDO_HAS_YYJSON

#include <cstdlib>
#include <memory>

#include <yyjson.h>

namespace rondo::bench {
namespace {

using YyjsonDocument = std::unique_ptr<yyjson_doc, decltype(&yyjson_doc_free)>;
using YyjsonText = std::unique_ptr<char, decltype(&std::free)>;

std::string describe_yyjson() {
    return "yyjson " YYJSON_VERSION_STRING ", built from its source as C, in the same build type";
}

const bool yyjson_is_described = register_description(describe_yyjson);

YyjsonDocument read_with_yyjson(const std::string& json) {
    YyjsonDocument document(yyjson_read(json.data(), json.size(), 0), yyjson_doc_free);
    require(document != nullptr, "yyjson does not read the text");
    return document;
}

YyjsonText write_with_yyjson(const YyjsonDocument& document) {
    YyjsonText text(yyjson_write(document.get(), YYJSON_WRITE_PRETTY_TWO_SPACES, nullptr),
                    std::free);
    require(text != nullptr, "yyjson does not write the document");
    return text;
}

}  // namespace

Side yyjson_parse(const MakeText& make) {
    return timed("yyjson", [make] {
        std::string json = make();
        std::vector<char> memory(yyjson_read_max_memory_usage(json.size(), 0));
        return [json = std::move(json), memory = std::move(memory)]() mutable {
            yyjson_alc pool;
            yyjson_alc_pool_init(&pool, memory.data(), memory.size());
            require(yyjson_read_opts(json.data(), json.size(), 0, &pool, nullptr) != nullptr,
                    "yyjson does not read the text");
        };
    });
}

Side yyjson_write_pretty(const MakeText& make) {
    return timed("yyjson", [make] {
        return [document = read_with_yyjson(make())] { keep(*write_with_yyjson(document)); };
    });
}

std::string yyjson_pretty(const std::string& json) {
    return write_with_yyjson(read_with_yyjson(json)).get();
}

}  // namespace rondo::bench

#else

namespace rondo::bench {

Side yyjson_parse(const MakeText& /*make*/) {
    return {"yyjson", Side::Type::timed, []() -> Side::Work { skip("no source of yyjson"); }};
}

Side yyjson_write_pretty(const MakeText& make) { return yyjson_parse(make); }

std::string yyjson_pretty(const std::string& /*json*/) { skip("no source of yyjson"); }

}  // namespace rondo::bench

#endif
