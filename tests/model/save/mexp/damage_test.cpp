// Files that are cut, flipped or made to mislead get an error with the offset.
#include "samples.h"

namespace rondo::mexp {
namespace {

struct Damage {
    const char* what;
    std::size_t at;
    std::initializer_list<int> bytes;
    std::string_view code;
    std::size_t reported_at = at;
};

void expect_reported(const std::string& file, const Damage& damage, Severity severity) {
    SCOPED_TRACE(damage.what);
    std::string all;
    for (const Diagnostic& finding : inspect(patched(file, damage.at, damage.bytes), "f.8xv")) {
        if (finding.code == damage.code && finding.place.offset == damage.reported_at &&
            finding.severity == severity && finding.place.file == "f.8xv") {
            return;
        }
        all += to_string(finding);
    }
    ADD_FAILURE() << "no " << damage.code << " at " << damage.reported_at << " in\n" << all;
}

TEST(Container, HasTheDocumentedBytes) {
    const std::string expected =
        "**TI83F*\x1A\x0A\x0Bhi" + std::string(40, '\0') +
        bytes_of({22, 0, 13, 0, 5, 0, 0x15, 'A', 'B', 0, 0, 0, 0, 0, 0, 1, 0x80, 5, 0, 3, 0}) +
        "xyz" + bytes_of({0x9E, 0x02});
    EXPECT_EQ(must(write_variable({"AB", "xyz", {"hi", 11, 1, Envelope::archived}})), expected);
}

TEST(Container, TheOldHeaderIsTwoBytesShorterAndIsKept) {
    const std::string file = must(write_variable({"AB", "xyz", {.old_header = true}}));
    EXPECT_EQ(file.size(), 77U);
    EXPECT_EQ(must(read_variable(file)).payload, "xyz");
    EXPECT_EQ(through_ron(file), file);
}

TEST(Container, HoldsUpToItsLimits) {
    const std::string full = must(write_variable({"EIGHTISH", std::string(65516, '\xFF')}));
    EXPECT_TRUE(through_ron(full) == full);
    EXPECT_EQ(write_variable({"A", std::string(65517, 'x')}).error().code, "mexp-too-large");
    EXPECT_EQ(write_variable({"NINEBYTES", ""}).error().code, "mexp-too-large");
    EXPECT_EQ(write_variable({"A", "", {std::string(43, 'x')}}).error().code, "mexp-too-large");
}

TEST(Container, EveryTruncationAndEveryFlipOutsideTheCommentIsDetected) {
    const std::string file = fixture("harbour.8xv");
    for (std::size_t at = 0; at < file.size(); ++at) {
        EXPECT_FALSE(read_variable(file.substr(0, at))) << at;
        // The product byte and the comment are outside the format's checksum.
        if (at >= 10 && at < 53) continue;
        for (int bit = 0; bit < 8; ++bit) {
            std::string flipped = file;
            flipped[at] = static_cast<char>(flipped[at] ^ (1 << bit));
            EXPECT_FALSE(read_variable(flipped)) << at;
        }
    }
    EXPECT_EQ(read_variable(file + "x").error().code, "mexp-bad-size");
}

TEST(Damage, InAWorldIsAnErrorWithItsOffset) {
    const std::string file = fixture("harbour.8xv");
    const std::size_t map = section_start(file, 0);
    const std::size_t islands = section_start(file, 1);
    const std::size_t strings = section_start(file, 4);
    const std::size_t island = islands + 6;
    const std::size_t second_island = islands + word_at(file, islands + 4);
    const Damage cases[] = {
        {"a program, not a variable", 59, {5}, "mexp-not-8xv"},
        {"the payload's size", 72, {1, 0}, "mexp-bad-size"},
        {"a section past the end", payload_start + 2, {0xFF, 0xFF}, "mexp-bad-offset"},
        {"a section inside another", payload_start + 4, {12, 0}, "mexp-bad-offset"},
        {"a section too long", strings - 2, {0xFF, 0xFF}, "mexp-bad-size"},
        {"a map wider than its tiles", map, {255}, "mexp-bad-size", map - 2},
        {"a huge count of islands", islands, {0xFF, 0xFF}, "mexp-bad-size"},
        {"a wild island", islands + 4, {0xFF, 0x7F}, "mexp-bad-offset"},
        {"an island inside the table", islands + 2, {0, 0}, "mexp-bad-offset"},
        {"a huge count of entities", island, {255}, "mexp-bad-size"},
        {"a huge count of strings", strings, {0, 0x80}, "mexp-bad-size"},
        {"a string without an end",
         file.size() - 7,
         {1, 1, 1},
         "mexp-truncated",
         strings + word_at(file, strings + 4)},
        {"a tile of no island", map + 5, {3}, "mexp-bad-island"},
        {"a respawn point off the map", island + 1, {10}, "mexp-off-map"},
        {"an entity off the map", second_island + 9, {0, 5}, "mexp-off-map"},
        {"an entity with another's ID", island + 11, {2, 1}, "mexp-bad-id"},
    };
    for (const Damage& damage : cases) {
        expect_reported(file, damage, Severity::error);
        const Result<World> world = read_world(patched(file, damage.at, damage.bytes));
        EXPECT_FALSE(world && Save::start(*world)) << damage.what;
    }
}

TEST(Damage, InASaveIsAnErrorWithItsOffset) {
    const std::string file(harbour_save().bytes());
    const std::size_t tiles = section_start(file, 0) + 2;
    const std::size_t entities = section_start(file, 1);
    const std::size_t pointers = section_start(file, 2);
    const auto head = static_cast<int>(word_at(file, entities + 2));
    const std::size_t first = entities + word_at(file, entities + 2);
    const std::size_t second = entities + word_at(file, first + 10);
    const Damage cases[] = {
        {"a wild section", payload_start + 4, {0xFF, 0xFF}, "mexp-bad-offset"},
        {"a section's size", entities - 2, {1, 0}, "mexp-bad-size"},
        {"a map taller than its tiles", tiles - 2, {10, 6}, "mexp-bad-size"},
        {"a huge count of islands", entities, {0xFF, 0xFF}, "mexp-too-large"},
        {"a wild head", entities + 2, {0xF0, 0xFF}, "mexp-bad-link"},
        {"a head between records", entities + 2, {9, 0}, "mexp-bad-link"},
        {"two islands with one list", entities + 4, {head, 0}, "mexp-bad-link"},
        {"a cycle", second + 10, {head, 0}, "mexp-bad-link"},
        {"a record that is its own next", first + 10, {head, 0}, "mexp-bad-link"},
        {"a wrong link back", second + 8, {0, 0}, "mexp-bad-link"},
        {"records in no list", entities + 4, {0, 0}, "mexp-bad-link", entities + 8},
        {"a wild free slot", entities + 6, {0xFC, 0xFF}, "mexp-bad-offset"},
        {"an entity off the map", second + 1, {200}, "mexp-off-map"},
        {"an ID that the world lacks", second + 3, {1, 9}, "mexp-bad-id"},
        {"an empty tile with an owner", tiles, {1}, "mexp-bad-owner"},
        {"an entity's tile without one", tiles + 12, {0}, "mexp-bad-owner"},
        {"an entity's tile with another", tiles + 12, {2}, "mexp-bad-owner"},
        {"a wild table of pointers", pointers + 2, {0, 9}, "mexp-bad-offset"},
        {"no player", pointers + 6, {0, 0}, "mexp-bad-pointer"},
        {"a wild pointer", pointers + 10, {0xFF, 0x7F}, "mexp-bad-pointer"},
        {"a pointer to another entity", pointers + 10, {head, 0}, "mexp-bad-pointer"},
        {"a lost pointer", pointers + 10, {0, 0}, "mexp-bad-pointer"},
        {"a wild undo header", section_start(file, 3), {0x62, 0x09}, "mexp-bad-offset"},
    };
    for (const Damage& damage : cases) {
        expect_reported(file, damage, Severity::error);
        EXPECT_FALSE(Save::read(patched(file, damage.at, damage.bytes), harbour())) << damage.what;
    }
}

TEST(Damage, ASaveOfAnotherWorldIsRefused) {
    const std::string file(harbour_save().bytes());
    World other = harbour();
    other.checksums[4] = 0;
    EXPECT_EQ(Save::read(file, other).error().code, "mexp-other-world");
    // The checksums are opaque, so an edited world may keep them.
    other = harbour();
    other.islands[1].entities.pop_back();
    EXPECT_EQ(Save::read(file, other).error().code, "mexp-other-world");
    EXPECT_EQ(draw(file, "", &other).error().code, "mexp-other-world");
    EXPECT_EQ(Save::read(fixture("harbour.8xv"), harbour()).error().code, "mexp-wrong-variable");
}

TEST(Damage, AWorldThatNoFileCouldHoldIsRefused) {
    World world = harbour();
    world.ground.pop_back();
    EXPECT_EQ(write_world(world).error().code, "mexp-bad-size");
    EXPECT_EQ(Save::start(world).error().code, "mexp-bad-size");
    world = harbour();
    world.strings[0].pages.emplace_back();
    EXPECT_EQ(write_world(world).error().code, "mexp-bad-string");
    EXPECT_EQ(Save::start(World{}).error().code, "mexp-bad-island");
}

TEST(Damage, AWorldWithMoreEntitiesThanPointersReachHasNoSave) {
    World world = harbour();
    for (std::uint8_t number = 3; number <= 13; ++number) {
        Island& island = world.islands.emplace_back();
        for (int index = 1; index <= 255; ++index) {
            island.entities.push_back(
                {EntityType::tree, {number, static_cast<std::uint8_t>(index)}});
        }
    }
    EXPECT_OK(write_world(world));
    EXPECT_EQ(Save::start(world).error().code, "mexp-too-large");
}

}  // namespace
}  // namespace rondo::mexp
