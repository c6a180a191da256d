#include "rondo/diff.h"

#include "levels.h"

namespace rondo::test {
namespace {

std::string listed(std::string_view before, std::string_view after) {
    const Document old_level = parsed(before);
    const Document new_level = parsed(after);
    const Result<std::vector<Difference>> differences = diff(old_level, new_level);
    if (!differences) return std::string(differences.error().code);
    std::string lines;
    for (const Difference& difference : *differences) lines += to_string(difference) + '\n';
    // Without the leading zeros of the IDs.
    for (std::size_t at = 0; (at = lines.find("000000000000000")) != std::string::npos;) {
        lines.erase(at, 15);
    }
    return lines;
}

TEST(Diff, ReformattingIsNoDifference) {
    const std::string respelt =
        R"((pieces: [(name: "\x43ave", type: "group", id: "0001", props: ()),
        (id: "3", name: r"Room", mold: (path: "room.mold"), overrides: {"0B1": (props: (speed: 3.))}),
        (id: "2", parent: "01", type: "sprite", name: "Bat", props: (
            image: (id: "66401c90be1e26a241e250e87b2fe284", path: "bat.png"), speed: 1e0))],
        version: 0x1))";
    EXPECT_EQ(listed(cave, respelt), "");
    EXPECT_EQ(listed(with(cave, "1.0", "[Ref(\"3/b1\")]"), with(cave, "1.0", "[Ref(\"03/B1\")]")),
              "");
}

TEST(Diff, ListsPiecesByNameAndId) {
    const std::string hat = "(id: \"4\", parent: \"3/b1\", name: \"Hat\"),";
    EXPECT_EQ(listed(cave, level(cave_piece + room_piece + hat)),
              "removed \"Bat\" 2 under \"Cave\" 1\nadded \"Hat\" 4 under 3/00000000000000b1\n");
    EXPECT_EQ(listed(cave, with(with(cave, "parent: \"1\"", "parent: \"3\""), "Bat", "Owl")),
              "moved \"Owl\" 2: \"Cave\" 1 -> \"Room\" 3\nrenamed \"Owl\" 2: \"Bat\" -> \"Owl\"\n");
    EXPECT_EQ(listed(cave, level(room_piece + cave_piece + bat_piece)),
              "reordered \"Room\" 3 among its siblings\n");
}

TEST(Diff, ListsPropertiesOverridesAndUnknownFields) {
    EXPECT_EQ(listed(cave, with(cave, "speed: 1.0", "size: (\n1, // wide\n2)")),
              "changed \"Bat\" 2 props.speed: 1.0 -> (not set)\n"
              "changed \"Bat\" 2 props.size: (not set) -> (1, 2)\n");
    EXPECT_EQ(listed(cave, with(cave, "3.0)),", "4.0)), \"e1\": (removed: true),")),
              "changed \"Room\" 3 overrides[\"b1\"].props.speed: 3.0 -> 4.0\n"
              "changed \"Room\" 3 overrides[\"e1\"].removed: (not set) -> true\n");
    EXPECT_EQ(listed(cave, with(cave, "version: 1,", "version: 1, music: \"a\",")),
              "changed the file's music: (not set) -> \"a\"\n");
}

TEST(Diff, NamesTheSmallestValueMovedItemsAndHeaders) {
    EXPECT_EQ(
        listed(with(cave, "1.0", "(x: 1, y: 1, tags: [a, b, c])"),
               "#![enable(implicit_some)]" + with(cave, "1.0", "(x: 1, y: 2, tags: [b, c, a])")),
        "changed the file's #![enable]\n"
        "changed \"Bat\" 2 props.speed.y: 1 -> 2\n"
        "changed \"Bat\" 2 props.speed.tags[2]: moved from props.speed.tags[0]\n");
}

TEST(Diff, ANameCannotControlTheTerminal) {
    const std::string lines = listed(cave, with(cave, "\"Bat\"", "\"\x1B[2J\nadded\""));
    EXPECT_EQ(lines.find('\x1B'), std::string::npos);
    EXPECT_EQ(lines.find('\n'), lines.size() - 1);
}

TEST(Diff, RefusesWhatCannotBeMatchedById) {
    EXPECT_EQ(listed(cave, "[1]"), "not-a-level");
    EXPECT_EQ(listed(with(cave, "version: 1", "version: 3"), cave), "newer-version");
    EXPECT_EQ(listed(cave, with(cave, "id: \"3\"", "id: \"x\"")), "bad-piece-id");
    EXPECT_EQ(listed(cave, with(cave, "id: \"3\"", "id: \"02\"")), "duplicate-id");
}

}  // namespace
}  // namespace rondo::test
