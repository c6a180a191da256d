#include <algorithm>
#include <set>
#include <tuple>

#include "bound.h"
#include "rondo/edit.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

using Blob = std::vector<std::byte>;

struct Blobs {
    std::vector<std::optional<Blob>> first;
    std::map<Blob, int> second;
};
RONDO_STRUCT(Blobs, first, second);

struct IntRange {
    int start = 0;
    int end = 0;
    bool operator<(const IntRange& other) const {
        return std::tie(start, end) < std::tie(other.start, other.end);
    }
};
RONDO_STRUCT((IntRange, "Range"), start, end);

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

TEST(WriteBack, AStructKeyIsMatchedWhateverTheOrderOfItsFields) {
    const auto change = [](auto& map) { map[{2, 1}] = 7; };
    EXPECT_EQ((after<std::map<IntRange, int>>("{(end: 1, start: 2): 0 /* kept */}", change)),
              "{(end: 1, start: 2): 7 /* kept */}");
}

TEST(WriteBack, BytesStayAListOrAByteString) {
    const auto push = [](Blob& bytes) { bytes.push_back(std::byte{99}); };
    EXPECT_EQ(after<Blob>("[97, /* b */ 98]", push), "[97, /* b */ 98, 99]");
    EXPECT_EQ(after<Blob>("[]", push), "[99]");
    EXPECT_EQ(after<Blob>("[0x0a]", push), "[0x0a, 0x63]");
    EXPECT_EQ(after<Blob>("b\"ab\"", push), "b\"abc\"");
    EXPECT_EQ(after<Blob>("br#\"a\"#", push), "br#\"ac\"#");
    EXPECT_EQ(after<Blob>("[1]", [](Blob& bytes) { bytes.clear(); }), "[]");
}

TEST(WriteBack, NewBytesFollowThoseOfTheirField) {
    const auto add = [](Blobs& blobs) {
        blobs.first.back() = Blob{std::byte{97}};
        blobs.second[Blob{std::byte{98}}] = 1;
    };
    EXPECT_EQ(after<Blobs>(R"((first: [Some([1]), None], second: {b"a": 0}))", add),
              R"((first: [Some([1]), Some([97])], second: {b"a": 0, b"b": 1}))");
    EXPECT_EQ(after<Blobs>("(first: [None], second: {[]: 0})", add),
              "(first: [Some([97])], second: {[]: 0, [98]: 1})");
}

template <class T>
std::string respelt(std::string_view old, T wanted) {
    return after<T>(old, [&](T& value) { value = wanted; });
}

TEST(WriteBack, AChangedNumberKeepsItsBaseGroupsAndSuffix) {
    EXPECT_EQ(respelt("0xFF8800", 0xAB), "0x0000AB");
    EXPECT_EQ(respelt("0xffu8", 0xAB), "0xabu8");
    EXPECT_EQ(respelt("0b0000_0001", 0x103), "0b1_0000_0011");
    EXPECT_EQ(respelt("-0o17", -8), "-0o10");
    EXPECT_EQ(respelt("1_000", 250000), "250_000");
    EXPECT_EQ(respelt("b'a'", 98), "b'b'");
    EXPECT_EQ(respelt("1.5f32", 2.5F), "2.5f32");
}

TEST(WriteBack, ASpellingThatCannotHoldTheNewValueGivesWay) {
    EXPECT_EQ(respelt("1u8", 300), "300");
    EXPECT_EQ(respelt("b'a'", 256 + 98), "354");
    EXPECT_EQ(respelt("b'a'", 39), "39");
    EXPECT_EQ(respelt("0x10", 2.5), "2.5");
    EXPECT_EQ(respelt<std::string>("r\"a\"", "\x1b"), R"("\u{1b}")");
}

TEST(WriteBack, ARawStringStaysRaw) {
    EXPECT_EQ(respelt<std::string>(R"(r"C:\a")", R"(C:\b)"), R"(r"C:\b")");
    EXPECT_EQ(respelt<std::string>(R"(r"a")", R"(a"#, b)"), R"(r##"a"#, b"##)");
    EXPECT_EQ(respelt<std::string>("r#\"a\nb\"#", "a\nc"), "r#\"a\nc\"#");
}

TEST(WriteBack, ANewItemIsWrittenLikeTheOthers) {
    const auto grow = [](auto& list) { list.push_back(list.front()); };
    EXPECT_EQ(after<Servers>(R"([Server(name: "a", port: 0x50)])", grow),
              R"([Server(name: "a", port: 0x50), Server(name: "a", port: 0x50)])");
    EXPECT_EQ(after<std::vector<IntRange>>("[1..5]", grow), "[1..5, 1..5]");
    using Options = std::vector<std::optional<int>>;
    EXPECT_TRUE(
        after<Options>("#![enable(implicit_some)] [Some(1)]", grow).ends_with(", Some(1)]"));
    EXPECT_TRUE(after<Options>("#![enable(implicit_some)] [1]", grow).ends_with("[1, 1]"));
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
