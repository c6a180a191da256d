// The libraries that Rondo is compared with, as sides of a row. Link the target named above each.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "harness/rows.h"

namespace rondo::bench {

using MakeText = std::function<std::string()>;
// Texts that are parsed one after another, as one piece of work.
using MakeTexts = std::function<std::vector<std::string>()>;

inline MakeTexts one_text(const MakeText& make) {
    return [make] { return std::vector{make()}; };
}

// bench_simdjson: its DOM, with the parser reused and the text already padded.
Side simdjson_parse(const MakeTexts& make);
inline Side simdjson_parse(const MakeText& make) { return simdjson_parse(one_text(make)); }
// The same with its `fallback` kernel, which is for processors without vectors.
Side simdjson_fallback_parse(const MakeText& make);
// Parses, then walks the tree and reads every value.
Side simdjson_read(const MakeText& make);
// What that walk adds up, wrapping: the length of each key and string, each integer, the bits of
// each float, and 1 for each `true`.
std::uint64_t simdjson_checksum(const std::string& json);

// bench_yyjson: its document, in memory that is reused. It copies the text, since its other way
// of reading overwrites it.
Side yyjson_parse(const MakeText& make);
// Writes a document that it has parsed beforehand, indented by two spaces, into a
// new block, and frees that block.
Side yyjson_write_pretty(const MakeText& make);
// The text that it writes there.
std::string yyjson_pretty(const std::string& json);

// bench_rapidjson: its DOM, validating UTF-8 and at full precision, in memory that is reused.
Side rapidjson_parse(const MakeTexts& make);
inline Side rapidjson_parse(const MakeText& make) { return rapidjson_parse(one_text(make)); }

// bench_ron_crate: into `ron::Value`, which is then dropped.
Side crate_parse(const MakeTexts& make);
inline Side crate_parse(const MakeText& make) { return crate_parse(one_text(make)); }
bool crate_accepts(const std::string& ron);
// "ron" and its version, to name a side with.
std::string crate_name();

}  // namespace rondo::bench
