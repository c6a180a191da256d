#include "samples.h"

namespace rondo::mexp {
namespace {

// The offsets at which two files of one size differ, the checksum aside.
std::vector<std::size_t> differences(std::string_view a, std::string_view b) {
    EXPECT_EQ(a.size(), b.size());
    std::vector<std::size_t> offsets;
    for (std::size_t i = 0; i + 2 < std::min(a.size(), b.size()); ++i) {
        if (a[i] != b[i]) offsets.push_back(i);
    }
    return offsets;
}

Save packed_save(const std::string& text) {
    const std::string bytes = must(pack_text(text));
    EXPECT_TRUE(inspect(bytes).empty()) << to_string(inspect(bytes).front());
    return must(Save::read(bytes, harbour()));
}

TEST(Fixtures, TheWorldOpensAndIsWhatItsSourcePacksTo) {
    EXPECT_EQ(must(pack_text(fixture("harbour.ron"))), fixture("harbour.8xv"));
    EXPECT_TRUE(inspect(fixture("harbour.8xv")).empty());
    const World world = harbour();
    EXPECT_EQ(must(write_world(world)), fixture("harbour.8xv"));
    EXPECT_EQ(world.ground[17], 0xA0 | World::ladder);
    EXPECT_EQ(world.ground[45], 0x20 | World::rock | World::water);
    EXPECT_EQ(world.islands[1].entities[3],
              (Entity{EntityType::snowman, {2, 4}, {8, 3, 2}, {2, 0}}));
    EXPECT_EQ(world.strings[0].pages, (std::vector<std::string>{"Two logs", "make a raft."}));
}

TEST(Fixtures, ThePlayedSaveOpensAndUndoesAcrossTheRingsEnd) {
    const std::string file = fixture("harbour_played.8xv");
    EXPECT_TRUE(inspect(file).empty());
    EXPECT_EQ(through_ron(file), file);
    Save save = must(Save::read(file, harbour()));
    EXPECT_EQ(save.bytes(), file);
    EXPECT_EQ(save.find(east_log),
              (Entity{EntityType::horizontal_raft, west_log, {4, 2, 1}, {2, 1}}));
    for (int turn = 0; turn < 3; ++turn) ASSERT_OK(save.undo());
    EXPECT_EQ(by_id(save.entities()), by_id(harbour_save().entities()));
}

TEST(Dump, EditingAWorldsEntityChangesItsByteAlone) {
    const std::string file = fixture("harbour.8xv");
    const std::string edited =
        must(pack_text(replaced(must(dump(file)), "type: Tree, x: 2", "type: Tree, x: 3")));
    const std::size_t x = section_start(file, 1) + 6 + 8 + 1;
    EXPECT_EQ(edited, patched(file, x, {3}));
}

TEST(Dump, AddingToAWorldMovesTheOffsetsAndNumbersTheEntities) {
    const std::string text = replaced(fixture("harbour.ron"), "(type: Tree,",
                                      "(type: Snowman, x: 2, y: 2, height: 2), (type: Tree,");
    const std::string file = must(pack_text(replaced(text, "\"Two logs\"", "\"Just two logs\"")));
    EXPECT_TRUE(inspect(file).empty());
    const World world = must(read_world(file));
    EXPECT_EQ(world.islands[0].entities[1], (Entity{EntityType::tree, {1, 2}, {2, 1, 2}}));
    EXPECT_EQ(world.strings[1].pages, harbour().strings[1].pages);
}

TEST(Dump, MovingASavesEntityChangesItsByteAndBothTiles) {
    const std::string file(harbour_save().bytes());
    const std::string edited =
        must(pack_text(replaced(must(dump(file)), "id: (1, 1), x: 2", "id: (1, 1), x: 3")));
    const std::size_t tiles = section_start(file, 0) + 2;
    const std::size_t record = section_start(file, 1) + word_at(file, section_start(file, 2) + 10);
    EXPECT_EQ(differences(file, edited), (std::vector{tiles + 12, tiles + 13, record + 1}));
    EXPECT_TRUE(inspect(edited).empty());
}

TEST(Dump, DeletingOrReassigningARecordKeepsTheIndexesRight) {
    const std::string text = must(dump(fixture("harbour_played.8xv")));
    Save deleted = packed_save(replaced(text, "(type: Tree,", "// "));
    EXPECT_FALSE(deleted.find(tree));
    EXPECT_EQ(deleted.bytes().size(), fixture("harbour_played.8xv").size());
    const Save given = packed_save(
        replaced(text, "x: 2, y: 1, height: 2, owner: 1", "x: 7, y: 3, height: 2, owner: 2"));
    EXPECT_EQ(given.owner_at(7, 3), 2);
}

TEST(Dump, KeepsJunkWhereverASaveCanHaveIt) {
    std::string file = fixture("harbour_played.8xv");
    const std::size_t ring = section_start(file, 3) + 2;
    file = patched(file, payload_start + 19, {0xEE});
    file = patched(file, section_start(file, 2) - 9, {1, 2, 3, 0, 5, 6, 0});
    file = patched(file, section_start(file, 2) + 9, {0x77});
    file = patched(file, ring + 600, {9, 8, 7, 6, 5, 4, 0, 3, 0, 0, 0, 1, 6, 1, 1, 0, 0xFF, 0});
    file = patched(file, ring + 660, {0, 0, 4, 0, 0, 0, 2, 1, 1, 200, 0, 0, 7, 1, 2, 2, 1, 9});
    EXPECT_TRUE(inspect(file).empty());
    EXPECT_EQ(through_ron(file), file);
    EXPECT_EQ(must(Save::read(file, harbour())).bytes(), file);
}

TEST(Dump, KeepsJunkWhereverAWorldCanHaveIt) {
    World world = harbour();
    world.junk = {"ab", "cd", "before", "", {"1", "", "22", "", std::string(50, '\xFE')}};
    world.islands[0].first = 7;
    world.islands[0].unused = 3;
    world.islands[0].entities[0].type = static_cast<EntityType>(200);
    world.strings.push_back({{"", "\"\\\x1B"}, "?"});
    world.envelope = {std::string("a\0\xFF", 3), 10, 1, 0x81};
    const std::string file = must(write_world(world));
    EXPECT_EQ(through_ron(file), file);
    EXPECT_EQ(must(read_world(file)).junk.after_sections, world.junk.after_sections);
    EXPECT_EQ(must(read_world(file)).strings.back().pages, world.strings.back().pages);
}

TEST(Dump, ShowsAWrongIndexAsAnOddityThatCanBeDeleted) {
    const std::string file(harbour_save().bytes());
    const std::string damaged = patched(patched(file, section_start(file, 0) + 2, {2}),
                                        section_start(file, 2) + 10, {0, 0x80});
    EXPECT_EQ(through_ron(damaged), damaged);
    const std::string text = replaced(must(dump(damaged)), "(0, 0): 2,", "");
    EXPECT_EQ(must(pack_text(replaced(text, "(1, 1): Offset(-32768),", ""))), file);
}

TEST(Pack, NamesAMistakeAndItsPlace) {
    struct Typo {
        std::string_view old, with, message;
        std::uint32_t line;
    };
    const Typo typos[] = {
        {"x: 2, y: 1", "x: 256, y: 1", "from 0 to 255, found 256", 15},
        {"x: 2, y: 1", "x: 2.0, y: 1", "expected an integer", 15},
        {"x: 2, y: 1", "y: 1", "`x`", 15},
        {"x: 2, y: 1", "x: 2, x: 3, y: 1", "`x` is given twice", 15},
        {"Tree", "Tre", "did you mean `Tree`", 15},
        {"string: 1", "strng: 1", "did you mean `string`", 18},
        {"string: 1", "string: 1, extras: (1, 0)", "give one", 18},
        {"(9, 9)", "(9, 9, 9)", "expected a pair", 17},
        {"Two logs", "Two l\xC3\xB6gs", "does not use Unicode", 34},
        {"Two logs", "Two\\0logs", "cannot hold a NUL", 34},
        {"\"make a raft.\"", "\"\"", "only a string's first page", 34},
        {"[0, 1, 1, 1, 0, 0, 2, 2, 2, 0]", "[0, 1]", "expected 10 items, found 2", 39},
        {"..o.......", "..x.......", "each one of `.o`", 54},
        {"MEXPWORL", "MEXPWORLD", "at most 8 bytes", 3},
        {"World(", "Wrold(", "unknown payload", 6},
        {"TiVariable", "Variable", "TiVariable", 2},
    };
    for (const auto& [old, with, message, line] : typos) {
        const Diagnostic error = pack_text(replaced(fixture("harbour.ron"), old, with)).error();
        EXPECT_NE(error.message.find(message), std::string::npos) << with << ": " << error.message;
        EXPECT_EQ(error.place.line, line) << with;
    }
}

TEST(Pack, RefusesASaveWhoseRecordsDoNotFit) {
    const std::string text = must(dump(harbour_save().bytes()));
    for (const auto& [old, with] : {std::pair{"owner: 2", "owner: 3"},
                                    {"owner: 2", "owner: 0"},
                                    {"slots: 14", "slots: 8"},
                                    {"slots: 14", "slots: 3000"},
                                    {"current: 0", "current: 400"}}) {
        EXPECT_EQ(pack_text(replaced(text, old, with)).error().code, "mexp-bad-dump") << with;
    }
    const std::string huge =
        replaced(replaced(text, "width: 10", "width: 255"), "height: 5", "height: 255");
    EXPECT_EQ(pack_text(huge).error().code, "mexp-too-large");
}

}  // namespace
}  // namespace rondo::mexp
