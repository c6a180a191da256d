// Rondo's parser against the JSON parsers and the crate.
#include "parser/sides.h"

namespace rondo::bench {
namespace {

Side text_size(std::string name, const MakeText& make) {
    return bytes(std::move(name), [make] { return make().size(); });
}

void add_parse(Rows& rows, const Workload& workload, Target target = {}) {
    rows.add(workload.name + ", parse", rondo_parse(one_text(workload.ron)),
             simdjson_parse(workload.json), target);
}

void add_parse_and_read(Rows& rows, const Workload& workload, Target to_parse, Target to_read) {
    add_parse(rows, workload, to_parse);
    rows.add(workload.name + ", parse and read", rondo_read(workload), simdjson_read(workload.json),
             to_read);
}

void add_against_others(Rows& rows, const Workload& workload, Target against_crate = {}) {
    const Side ours = rondo_parse(one_text(workload.ron));
    rows.add(workload.name + ", against RapidJSON", ours, rapidjson_parse(workload.json));
    rows.add(workload.name + ", against the crate", ours, crate_parse(workload.ron), against_crate);
}

}  // namespace

RONDO_BENCH_ROWS(parser, add_simdjson_rows) {
    add_parse_and_read(rows, level_workload(5), at_most(0.75), at_most(0.85));
    add_parse_and_read(rows, level_workload(50), {}, {});
    for (const auto make : {schema_workload, minified_workload, float_workload}) {
        add_parse_and_read(rows, make(), at_most(1.15), at_most(1.15));
    }
    add_parse_and_read(rows, string_workload(), at_most(0.9), at_most(1.15));
    add_parse(rows, comment_workload(), at_most(0.9));
    for (const auto make :
         {exponent_workload, long_float_workload, suffix_workload, table_workload}) {
        add_parse(rows, make());
    }
    rows.add("small real files, parse", rondo_parse(small_real_files),
             simdjson_parse(small_real_twins), at_most(0.9));
    rows.add("real files under 600 bytes, parse", rondo_parse(tiny_real_files),
             simdjson_parse(tiny_real_twins), at_most(1.0));
}

// Either peer may be the faster, so each has a row.
RONDO_BENCH_ROWS(parser, add_json_file_rows) {
    for (const char* name : {"canada", "citm_catalog", "twitter"}) {
        for (const bool compact : {true, false}) {
            const Workload file = json_file_workload(name, compact);
            add_parse(rows, file, at_most(0.9));
            rows.add(file.name + ", against yyjson", rondo_parse(one_text(file.ron)),
                     yyjson_parse(file.json), at_most(0.9));
        }
    }
}

RONDO_BENCH_ROWS(parser, add_other_peer_rows) {
    const Workload level = level_workload(5);
    rows.add(level.name + ", against yyjson", rondo_parse(one_text(level.ron)),
             yyjson_parse(level.json));
    add_against_others(rows, level, times_as_fast(35));
    for (const auto make : {schema_workload, minified_workload, float_workload, string_workload}) {
        add_against_others(rows, make());
    }
    const Workload comments = comment_workload();
    rows.add(comments.name + ", against the crate", rondo_parse(one_text(comments.ron)),
             crate_parse(comments.ron));
    rows.add("small real files, against the crate", rondo_parse(small_real_files),
             crate_parse(small_real_files), times_as_fast(20));
}

RONDO_BENCH_ROWS(parser, add_size_rows) {
    const Workload level = level_workload(5);
    const Side text = text_size("its text", level.ron);
    rows.add(level.name + ", memory kept",
             bytes("document", [level] { return document_memory(level.ron()).kept; }), text,
             at_most(1.25));
    rows.add(level.name + ", memory at the peak",
             bytes("document", [level] { return document_memory(level.ron()).peak; }), text);
    // A longer twin gives the peer more to read, so the table shows how even the contest is.
    for (const Workload& workload : {level, schema_workload()}) {
        rows.add(workload.name + ", size of the text", text_size("RON", workload.ron),
                 text_size("twin", workload.json));
    }
}

}  // namespace rondo::bench
