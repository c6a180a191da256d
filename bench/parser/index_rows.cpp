// Building an index and looking every item up through it costs in proportion to the items.
#include <string>

#include "harness/rows.h"
#include "rondo/parser.h"
#include "rondo/value_index.h"

namespace rondo::bench {
namespace {

struct IndexedShape {
    const char* name;
    const char* brackets;
    std::string (*item)(std::size_t number);
};

std::string listed_struct(std::size_t number) { return "(id: " + std::to_string(number) + ")"; }

std::string nested_key(std::size_t number) {
    return "Cell((x: " + std::to_string(number % 100) + ", y: " + std::to_string(number / 100) +
           ")): 0";
}

// Each number gives another order of the same eight lists, and so the same hash.
std::string key_with_one_hash(std::size_t number) {
    std::string left = "01234567";
    std::string key = "(";
    while (!left.empty()) {
        const std::size_t chosen = number % left.size();
        number /= left.size();
        key += std::string("[") + left[chosen] + "],";
        left.erase(chosen, 1);
    }
    return key + "): 0";
}

constexpr IndexedShape keyed_shapes[] = {
    {"fields", "()", [](std::size_t n) { return "field_" + std::to_string(n) + ": [0]"; }},
    {"string keys", "{}", [](std::size_t n) { return "\"key " + std::to_string(n) + "\": 0"; }},
    {"nested keys", "{}", nested_key},
};

void look_up_all(const Value& container) {
    const ValueIndex index = must(ValueIndex::build(container));
    bool found = true;
    for (std::size_t i = 0; i < index.size(); ++i) found &= static_cast<bool>(index[i]);
    for (const Field& field : container.fields())
        found &= index[field.name].id() == field.value.id();
    for (const Entry& entry : container.entries()) {
        found &= index.find(entry.key).id() == entry.value.id();
    }
    require(found, "the index misses an item");
}

Side indexing(std::string name, const IndexedShape& shape, std::size_t count) {
    return timed(std::move(name), [shape, count] {
        std::string text(1, shape.brackets[0]);
        for (std::size_t n = 0; n < count; ++n) text += shape.item(n) + ",";
        return [document = must(parse(text + shape.brackets[1]))] { look_up_all(document.root()); };
    });
}

void add_index_row(Rows& rows, const IndexedShape& shape, std::size_t count, Target target) {
    rows.add(std::string("ten times the ") + shape.name, indexing("tenfold", shape, 10 * count),
             indexing("once", shape, count), target);
}

}  // namespace

// Without an index each of these costs 100 times.
RONDO_BENCH_ROWS(index, add_index_rows) {
    add_index_row(rows, {"structs in a list", "[]", listed_struct}, 5'000, at_most(12));
    // A hash table is read at random, and only the smaller one fits in the second-level cache.
    for (const IndexedShape& shape : keyed_shapes) add_index_row(rows, shape, 5'000, at_most(16));
    // These are sorted and searched, which takes 13 times the comparisons.
    add_index_row(rows, {"keys that share one hash", "{}", key_with_one_hash}, 2'000, at_most(20));
}

}  // namespace rondo::bench
