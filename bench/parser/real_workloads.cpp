// The workloads that are real files.
#include "harness/system.h"
#include "parser/workloads.h"
#include "rondo/json.h"
#include "rondo/parser.h"

namespace rondo::bench {
namespace {

constexpr std::string_view schema_file = "ron/Frodo45127+rpfm-schemas/schema_wh.ron";

std::string twin_of(const std::string& ron) {
    return std::string(must(to_json(must(parse(ron)).root())).view());
}

}  // namespace

Workload schema_workload() {
    const MakeText ron = [] { return read_file(shared_path(schema_file)); };
    return {"schema_wh.ron", ron, [ron] { return twin_of(ron()); }};
}

std::vector<std::string> small_real_files() {
    std::vector<std::string> texts;
    for (const std::string& path : files_below(shared_path("ron"))) {
        if (!path.ends_with(".ron") || path.ends_with(schema_file)) continue;
        std::string text = read_file(path);
        if (parse(text) && crate_accepts(text)) texts.push_back(std::move(text));
    }
    require(!texts.empty(), "no real file was read");
    return texts;
}

std::vector<std::string> small_real_twins() {
    std::vector<std::string> texts = small_real_files();
    for (std::string& text : texts) text = twin_of(text);
    return texts;
}

}  // namespace rondo::bench
