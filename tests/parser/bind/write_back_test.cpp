#include <algorithm>
#include <set>

#include "bound.h"
#include "rondo/edit.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

template <class T = Settings, class Change>
std::string after(std::string_view text, Change change) {
    const Document document = parsed(text);
    Result<T> object = read<T>(document.root());
    EXPECT_OK(object);
    change(*object);
    return text_or_error(write_back(document, *object));
}

std::string with_replaced(std::string text, std::string_view old, std::string_view replacement) {
    return text.replace(text.find(old), old.size(), replacement);
}

constexpr const char* lived_in = R"(// My settings
Settings(
  volume: .50, // quiet
  window: (size: (0x500, 720), /* keep */ title: r"Cave", legacy: 3),
  colour: "#FF8800",
  mod_data: {1: 2},
  limit: Some( 4 ),
  outline: Circle(radius: 2, dashed: true),
)
)";

TEST(WriteBack, AnUnchangedObjectChangesNoByte) {
    EXPECT_EQ(after(lived_in, [](Settings&) {}), lived_in);
}

TEST(WriteBack, OnlyTheChangedValueIsTouched) {
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.window.size[1] = 800; }),
              with_replaced(lived_in, "720", "800"));
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.volume = 0.1F; }),
              with_replaced(lived_in, ".50", "0.1"));
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.limit = 5; }), with_replaced(lived_in, "4", "5"));
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.limit.reset(); }),
              with_replaced(lived_in, "Some( 4 )", "None"));
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.outline = Circle{3}; }),
              with_replaced(lived_in, "radius: 2", "radius: 3.0"));
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.outline = "a\")"; }),
              with_replaced(lived_in, "Circle(radius: 2, dashed: true)", R"x(Label("a\")"))x"));
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.colour.rgb = 0xAB; }),
              with_replaced(lived_in, "FF8800", "0000ab"));
}

TEST(WriteBack, AnAbsentFieldIsAddedOnceItLeavesItsDefault) {
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.window.mode = Mode::fullscreen; }),
              with_replaced(lived_in, "legacy: 3", "legacy: 3, mode: Fullscreen"));
    EXPECT_EQ(after("(\r\n\tvolume: 1,\r\n)", [](Settings& s) { s.keys["up"] = 1; }),
              "(\r\n\tvolume: 1,\r\n\tkeys: {\r\n\t\t\"up\": 1,\r\n\t},\r\n)");
}

TEST(WriteBack, NewTextFollowsTheDocumentsExtensions) {
    EXPECT_EQ(after("#![enable(implicit_some)] (limit: None)", [](Settings& s) { s.limit = 1; }),
              "#![enable(implicit_some)] (limit: 1)");
}

constexpr const char* server_list = R"([
    (name: "a", port: 1), // first
    // second
    (name: "b", port: 2, unknown: 0),
    (name: "c", port: 3), // third
])";

using Servers = std::vector<Server>;

TEST(WriteBack, CommentsAndUnknownFieldsFollowTheirItem) {
    EXPECT_EQ(after<Servers>(server_list,
                             [](Servers& servers) {
                                 servers.erase(servers.begin());
                                 for (Server& server : servers) server.port = 9;
                             }),
              R"([
    // second
    (name: "b", port: 9, unknown: 0),
    (name: "c", port: 9), // third
])");
    EXPECT_EQ(after<Servers>(server_list,
                             [](Servers& servers) {
                                 std::reverse(servers.begin(), servers.end());
                                 servers.insert(servers.begin() + 1, {"d", 4});
                             }),
              R"([
    (name: "c", port: 3), // third
    (name: "d", port: 4),
    // second
    (name: "b", port: 2, unknown: 0),
    (name: "a", port: 1), // first
])");
    EXPECT_EQ(after<Servers>(server_list,
                             [](Servers& servers) {
                                 servers[1] = {"x", 7};
                             }),
              with_replaced(server_list, R"("b", port: 2)", R"("x", port: 7)"));
}

TEST(WriteBack, OneOfManyEqualItemsChangesInPlace) {
    EXPECT_EQ(after<std::vector<int>>("[0x0, 00, 0b0, 1]", [](auto& list) { list[0] = 1; }),
              "[1, 00, 0b0, 1]");
}

TEST(WriteBack, MapsAndSetsKeepTheFilesOrder) {
    const auto change_map = [](auto& map) {
        map.erase("gone");
        map["z"] = 5;
        map["b"] = 6;
    };
    EXPECT_EQ((after<std::map<std::string, int>>(
                  R"({"z": 0, "gone": 1, "a": 0x2, "z": 3, "gone": 4})", change_map)),
              R"({"z": 0, "a": 0x2, "z": 5, "b": 6})");
    EXPECT_EQ(after<std::set<int>>("[9, 5, 0x1]",
                                   [](auto& set) {
                                       set = {1, 2, 9};
                                   }),
              "[9, 0x1, 2]");
}

TEST(WriteBack, ItJoinsOtherEdits) {
    const Document document = parsed(R"((a: (name: "a"), b: 1))");
    Editor editor(document);
    editor.remove(document.root()["b"]);
    ASSERT_OK(write_back(editor, document.root()["a"], Server{"z"}));
    EXPECT_EQ(text_or_error(editor.save()), R"((a: (name: "z")))");
}

TEST(WriteBack, FailuresGiveNoText) {
    EXPECT_EQ(text_or_error(write_back(parsed("(mode: 1)"), Window{})),
              "1:8 wrong-kind mode: expected a variant of `Mode`, found `1`");
    EXPECT_EQ(after(lived_in, [](Settings& s) { s.window.mode = static_cast<Mode>(7); }),
              "4:11 unknown-variant window: `Mode` has no name for the value 7");
}

TEST(WriteBack, EveryFailedAllocationIsReported) {
    const Servers wanted{{"c", 3}, {"b", 5}, {"new", 1}};
    const std::string expected = text_or_error(write_back(parsed(server_list), wanted));
    for (std::size_t call = 0;; ++call) {
        TestAllocator memory;
        {
            const Result<Document> document = parse(server_list, {.allocator = memory.allocator()});
            memory.fail_at = memory.calls + call;
            const Result<Buffer> text = write_back(*document, wanted);
            if (text) {
                EXPECT_EQ(text->view(), expected) << call;
            } else {
                EXPECT_EQ(text.error().code, "out-of-memory") << call;
            }
        }
        EXPECT_EQ(memory.live_bytes, 0U);
        if (!memory.has_failed()) break;
    }
}

}  // namespace
}  // namespace rondo::test
