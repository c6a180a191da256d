#include <rondo/from_json.h>

#include "check.h"

namespace compat {

CASE(from_json_takes_options) {
    const char* const json = R"({"hp": 3, "tags": [{"max hp": null}]})";
    CHECK(same_data(rondo::from_json(json)->view(), R"((hp: 3, tags: [{"max hp": None}]))"));
    CHECK(fails_with(rondo::from_json("{1}", {}), "invalid-json"));

    Heap heap;
    const rondo::FromJsonOptions options{.file = "a.json",
                                         .compact = true,
                                         .maps = true,
                                         .allocator = heap.allocator(),
                                         .max_size = 12,
                                         .max_depth = 2};
    const rondo::Result<rondo::Buffer> text = rondo::from_json(R"({"hp": 3})", options);
    CHECK(text->view() == "{\"hp\":3}\n" && heap.live_bytes > 0);
    CHECK(fails_with(rondo::from_json(json, options), "too-large"));
    CHECK(fails_with(rondo::from_json("[[[[1]]]]", options), "too-deep"));
    CHECK(rondo::from_json("[", options).error().place.file == "a.json");
}

}  // namespace compat
