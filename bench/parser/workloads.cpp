// The generated workloads.
#include "parser/workloads.h"

#include <array>
#include <cstdio>

#include "harness/level.h"
#include "harness/random.h"

namespace rondo::bench {
namespace {

constexpr std::size_t generated_size = 2'000'000;

// The same item in each syntax.
struct TwinText {
    std::string ron;
    std::string json;
};

// A list with one item on each line.
Workload list_workload(std::string name, TwinText (*make_item)(Random&)) {
    const auto make = [make_item] {
        Random random;
        TwinText list{"[", "["};
        for (const char* gap = "\n    "; list.ron.size() < generated_size; gap = ",\n    ") {
            const TwinText item = make_item(random);
            list.ron += gap + item.ron;
            list.json += gap + item.json;
        }
        return TwinText{list.ron + ",\n]\n", list.json + "\n]\n"};
    };
    return {std::move(name), [make] { return make().ron; }, [make] { return make().json; }};
}

// Drops white space outside strings, and trailing commas.
std::string minified(std::string_view text) {
    std::string out;
    bool in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (!in_string && (c == ' ' || c == '\n')) continue;
        if (!in_string && (c == ')' || c == ']') && out.back() == ',') out.pop_back();
        out += c;
        if (c == '\\') out += text[++i];
        if (c == '"') in_string = !in_string;
    }
    return out;
}

std::string random_floats(Random& random, int count, double reach, int decimals,
                          const char* format = "%.*f") {
    std::string text;
    for (int i = 0; i < count; ++i) {
        const double unit = static_cast<double>(random.bits() >> 11) * 0x1p-52 - 1;
        std::array<char, 40> digits{};
        std::snprintf(digits.data(), digits.size(), format, decimals, unit * reach);
        text += i == 0 ? "" : ", ";
        text += digits.data();
    }
    return text;
}

TwinText make_vertex(Random& random) {
    const std::string position = random_floats(random, 3, 500, 3);
    const std::string normal = random_floats(random, 3, 1, 7);
    const std::string place = random_floats(random, 2, 90, 15);
    return {"((" + position + "), (" + normal + "), (" + place + "))",
            "[[" + position + "], [" + normal + "], [" + place + "]]"};
}

TwinText make_measurement(Random& random) {
    const std::string values = random_floats(random, 2, 1e-9, 6, "%.*e") + ", " +
                               random_floats(random, 2, 1e30, 15, "%.*e");
    return {"(" + values + ")", "[" + values + "]"};
}

TwinText make_point(Random& random) {
    const std::string values = random_floats(random, 2, 180, 17, "%.*g");
    return {"(" + values + ")", "[" + values + "]"};
}

TwinText make_typed_record(Random& random) {
    const std::string id = std::to_string(random.below(1'000'000));
    const std::string level = std::to_string(random.below(256));
    const std::string speed = random_floats(random, 1, 50, 3);
    return {"(id: " + id + "u32, level: " + level + "u8, speed: " + speed + "f32)",
            "{\"id\": " + id + ", \"level\": " + level + ", \"speed\": " + speed + "}"};
}

TwinText make_table_row(Random& random) {
    TwinText row{"(", "{"};
    const char* gap = "\n        ";
    for (const std::string name : {"rank", "armour", "turns_between_attacks_when_wounded"}) {
        const std::string value = std::string(name.size() < 12 ? 12 - name.size() : 1, ' ') +
                                  std::to_string(random.below(10));
        row.ron.append(gap).append(name).append(":").append(value);
        row.json.append(gap).append("\"").append(name).append("\":").append(value);
        gap = ",\n        ";
    }
    return {row.ron + ",\n    )", row.json + "\n    }"};
}

std::string random_sentence(Random& random, int fewest_words, int most_words) {
    constexpr std::array words{"the",    "door",  "opens",  "only",   "when",    "every",
                               "torch",  "burns", "and",    "nobody", "waits",   "below",
                               "bridge", "a",     "silver", "key",    "lantern", "of",
                               "north",  "cave",  "you",    "árvore", "дверь",   "洞窟"};
    std::string text = "Then";
    for (int count = random.between(fewest_words, most_words); count > 0; --count) {
        text += ' ';
        text += random.one_of(words);
    }
    return text + ".";
}

TwinText make_dialogue(Random& random) {
    std::string line = random_sentence(random, 2, 30);
    if (random.percent(15)) line += "\\n" + random_sentence(random, 2, 12);
    if (random.percent(10)) line += " \\\"" + random_sentence(random, 1, 4) + "\\\"";
    const std::string key = "line_" + std::to_string(random.below(100'000));
    return {"(key: \"" + key + "\", text: \"" + line + "\")",
            "{\"key\": \"" + key + "\", \"text\": \"" + line + "\"}"};
}

TwinText make_setting(Random& random) {
    TwinText setting{"(", "{"};
    for (int count = random.between(1, 5); count > 0; --count) {
        const std::string comment = random_sentence(random, 6, 14);
        setting.ron +=
            "\n        " + (random.percent(20) ? "/* " + comment + " */" : "// " + comment);
        setting.json += "\n        \"//\": \"" + comment + "\",";
    }
    const std::string value = std::to_string(random.below(1000));
    return {setting.ron + "\n        value: " + value + ",\n    )",
            setting.json + "\n        \"value\": " + value + "\n    }"};
}

}  // namespace

Workload level_workload(std::size_t thousands_of_pieces) {
    const std::size_t count = thousands_of_pieces * 1000;
    return {"level of " + std::to_string(thousands_of_pieces) + ",000",
            [count] { return level_ron(count); }, [count] { return level_json(count); }};
}

Workload minified_workload() {
    return {"minified", [] { return minified(level_ron(5000)); },
            [] { return minified(level_json(5000)); }};
}

Workload float_workload() { return list_workload("float-heavy", make_vertex); }

Workload string_workload() { return list_workload("string-heavy", make_dialogue); }

Workload comment_workload() { return list_workload("comment-heavy", make_setting); }

Workload exponent_workload() { return list_workload("exponents", make_measurement); }

Workload long_float_workload() { return list_workload("long floats", make_point); }

Workload suffix_workload() { return list_workload("suffixes", make_typed_record); }

Workload table_workload() { return list_workload("tables", make_table_row); }

}  // namespace rondo::bench
