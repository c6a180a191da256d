// The input as RON gives valid JSON, and as JSON gives valid RON or an error with a place. After
// one conversion, going there and back changes nothing.
#include "rondo/json.h"

#include "rondo/from_json.h"
#include "rondo/parser.h"
#include "support/require.h"

namespace {

rondo::Buffer json_of(std::string_view ron, bool compact) {
    const rondo::Result<rondo::Document> document = rondo::parse(ron);
    FUZZ_REQUIRE_WITH(document, ron);
    rondo::Result<rondo::Buffer> json = rondo::to_json(document->root(), {.compact = compact});
    FUZZ_REQUIRE(json);
    return *std::move(json);
}

void require_round_trip(std::string_view ron, bool variant) {
    const rondo::Buffer json = json_of(ron, variant);
    const rondo::Result<rondo::Buffer> back = rondo::from_json(json.view(), {.maps = variant});
    FUZZ_REQUIRE_WITH(back, to_string(back.error()));
    FUZZ_REQUIRE_WITH(json_of(back->view(), true).view() == json_of(ron, true).view(),
                      back->view());
}

void require_limits(std::string_view json, std::string_view ron, bool compact) {
    const auto shallow = rondo::from_json(json, {.compact = compact, .max_depth = 2});
    FUZZ_REQUIRE(shallow ? shallow->view() == ron : shallow.error().code == "too-deep");
    FUZZ_REQUIRE(rondo::from_json(json, {.max_size = json.size() - 1}).error().code == "too-large");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = rondo::fuzz::as_text(data, size);
    if (rondo::parse(text)) require_round_trip(text, size % 2 == 0);
    const rondo::Result<rondo::Buffer> ron = rondo::from_json(text, {.compact = size % 2 == 0});
    if (ron) {
        require_round_trip(ron->view(), size % 2 != 0);
        require_limits(text, ron->view(), size % 2 == 0);
    } else {
        FUZZ_REQUIRE_WITH(ron.error().code == "invalid-json", to_string(ron.error()));
        FUZZ_REQUIRE(ron.error().place.line != 0 && ron.error().place.offset <= size);
    }
    return 0;
}
