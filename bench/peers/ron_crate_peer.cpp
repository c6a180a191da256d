#include <cstddef>

#include "peers/peers.h"

extern "C" bool ron_peer_parse(const char* text, std::size_t size);

namespace rondo::bench {
namespace {

const bool crate_is_described =
    register_description([] { return crate_name() + ", a release build with LTO"; });

}  // namespace

std::string crate_name() { return "ron " RONDO_CRATE_VERSION; }

bool crate_accepts(const std::string& ron) { return ron_peer_parse(ron.data(), ron.size()); }

Side crate_parse(const MakeTexts& make) {
    return timed(crate_name(), [make] {
        return [texts = make()] {
            for (const std::string& text : texts) require(crate_accepts(text), "ron refuses it");
        };
    });
}

}  // namespace rondo::bench
