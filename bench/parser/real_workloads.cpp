// The workloads that are real files.
#include <cctype>

#include "harness/system.h"
#include "parser/workloads.h"
#include "rondo/from_json.h"
#include "rondo/json.h"
#include "rondo/parser.h"

namespace rondo::bench {
namespace {

constexpr std::string_view schema_file = "ron/Frodo45127+rpfm-schemas/schema_wh.ron";

std::string twin_of(const std::string& ron) {
    return std::string(must(to_json(must(parse(ron)).root())).view());
}

bool is_closer(char c) { return c == ')' || c == ']' || c == '}'; }

// What from_json() wrote, as JSON again with the same white space and the same digits. to_json()
// would give each item a line, and so the peers a longer text.
std::string line_for_line_twin(std::string_view ron) {
    std::string json;
    for (std::size_t at = 0; at < ron.size();) {
        const char first = ron[at];
        std::size_t end = at + 1;
        if (first == '"') {
            while (ron[end] != '"') end += ron[end] == '\\' ? 2U : 1U;
            json += ron.substr(at, ++end - at);
        } else if (std::isalnum(static_cast<unsigned char>(first)) != 0 || first == '_') {
            end = ron.find_first_of(":,)]} \n", at);
            const std::string word(ron.substr(at, end - at));
            json += ron[end] == ':' ? '"' + word + '"' : word == "None" ? "null" : word;
        } else if (first != ',' || !is_closer(ron[ron.find_first_not_of(" \n", end)])) {
            json += first == '(' ? '{' : first == ')' ? '}' : first;
        }
        at = end;
    }
    return json;
}

std::vector<std::string> twins_of(std::vector<std::string> texts) {
    for (std::string& text : texts) text = twin_of(text);
    return texts;
}

}  // namespace

Workload json_file_workload(const std::string& name, bool compact) {
    const MakeText original = [name] { return read_file(shared_path("json/" + name + ".json")); };
    const MakeText ron = [original, compact] {
        return std::string(must(from_json(original(), {.compact = compact})).view());
    };
    return {name + (compact ? ", compact" : ", pretty"), ron, [original, ron] {
                std::string json = line_for_line_twin(ron());
                require(simdjson_checksum(json) == simdjson_checksum(original()),
                        "the twin differs from the file");
                return json;
            }};
}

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

std::vector<std::string> small_real_twins() { return twins_of(small_real_files()); }

std::vector<std::string> tiny_real_files() {
    std::vector<std::string> texts = small_real_files();
    std::erase_if(texts, [](const std::string& text) { return text.size() >= 600; });
    return texts;
}

std::vector<std::string> tiny_real_twins() { return twins_of(tiny_real_files()); }

}  // namespace rondo::bench
