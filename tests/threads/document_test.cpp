// Threads that share one document.
#include <map>

#include "rondo/bind.h"
#include "rondo/edit.h"
#include "rondo/format.h"
#include "rondo/json.h"
#include "rondo/query.h"
#include "support/results.h"
#include "together.h"

namespace rondo::test {
namespace {

struct Inventory {
    std::string owner;
    std::map<std::string, int> bag;
};
RONDO_STRUCT(Inventory, owner, bag);

// It has what a document could be tempted to work out late: escapes, wide integers, lines, a long
// map, and a field that is written twice.
std::string inventory_text() {
    std::string text = "( // header\n inventory: (owner: \"Ad\\u{e1}\", bag: {\n";
    for (int i = 0; i < 200; ++i) text += "\"item " + std::to_string(i) + "\": 1,\n";
    return text + "}),\n gold: 170141183460469231731687303715884105727, speed: 0.1, speed: 0.2)";
}

std::string all_reads_of(const Document& document) {
    const Value root = document.root();
    std::string out = to_string(root["inventory"]["ownr"].get<int>().error());
    for (const Value value : root.subtree()) {
        out.append(value.field_name()).append(value.get_or(""));
        out += std::to_string(value.get_or(0.0F));
    }
    for (const Diagnostic& warning : document.warnings()) out += to_string(warning);
    out += query(root, "inventory.bag[\"item 150\"]")->text();
    out += equal(root, root) ? "equal" : "different";
    out += to_json(root)->view();
    return out.append(format(document)->view());
}

std::string all_rewrites_of(const Document& document) {
    const Value root = document.root();
    Editor editor(document);
    editor.set(root["gold"], 7);
    const Result<Inventory> inventory = read<Inventory>(root["inventory"]);
    EXPECT_OK(inventory);
    return std::string(editor.save()->view()).append(to_ron(*inventory)->view());
}

TEST(SharedDocument, ReadsTheSameOnEveryThread) {
    const Document document = parsed(inventory_text());
    const std::vector<std::string> results = together([&] { return all_reads_of(document); });
    expect_all_equal(results, all_reads_of(parsed(inventory_text())));
    EXPECT_NE(results[0].find("Adá"), std::string::npos);
}

TEST(SharedDocument, IsEditedAndBoundByEachThreadForItself) {
    const Document document = parsed(inventory_text());
    const std::vector<std::string> results = together([&] { return all_rewrites_of(document); });
    expect_all_equal(results, all_rewrites_of(parsed(inventory_text())));
    EXPECT_NE(results[0].find("gold: 7,"), std::string::npos);
}

TEST(SharedText, IsParsedByEachThreadForItself) {
    const std::string text = inventory_text();
    const std::vector<std::string> results =
        together([&] { return all_reads_of(*parse(Buffer::borrow(text))); });
    expect_all_equal(results, all_reads_of(parsed(text)));
}

}  // namespace
}  // namespace rondo::test
