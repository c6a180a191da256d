// Files of different content that claim one ID.
#include "test_project.h"

namespace rondo::test {
namespace {

struct DuplicateIds : HeroProject {
    void make_edited_copy(const std::string& path) {
        copy_with_meta("art/hero.png", path);
        put(path, "orc");
    }

    // The index and the scan must agree on both.
    Strings scan_expecting(const std::string& keeper, const Strings& pictures) {
        EXPECT_EQ(index().path_of(*parse_asset_id(hero)), keeper);
        EXPECT_EQ(shown("a.level"), pictures);
        Strings found = scan_findings();
        EXPECT_EQ(id(keeper), hero);
        EXPECT_EQ(shown("a.level"), pictures);
        return found;
    }

    // From here on, `hero` is the ID of a mold.
    void make_mold_and_edited_copy() {
        put("molds/bat.mold", "(version: 1, speed: 1)");
        scan();
        hero = id("molds/bat.mold");
        put("a.level", level_with({reference_to("molds/bat.mold")}));
        put("fast.mold", "(version: 1, id: \"" + hero + "\", speed: 2)");
    }
};

TEST_F(DuplicateIds, TheFileThatReferencesNameKeepsItEvenIfOnlyItsCopyIsUnchanged) {
    copy_with_meta("art/hero.png", "old.png");
    put("art/hero.png", "repainted");
    EXPECT_EQ(scan_expecting("art/hero.png", {"art/hero.png"}), Strings{"contested-id old.png"});
}

TEST_F(DuplicateIds, IfReferencesNameNoneTheRecordedHashDecides) {
    make_edited_copy("orc.png");
    move_with_meta("art/hero.png", "sprites/hero.png");
    EXPECT_EQ(scan_expecting("sprites/hero.png", {"sprites/hero.png"}),
              Strings{"contested-id orc.png"});
}

TEST_F(DuplicateIds, IfReferencesNameBothTheRecordedHashDecides) {
    make_edited_copy("orc.png");
    put("a.level", level_with({reference(hero, "orc.png"), reference(hero, "art/hero.png")}));
    scan_expecting("art/hero.png", {"orc.png", "art/hero.png"});
}

TEST_F(DuplicateIds, AnOriginalThatLeftItsMetaBehindStillKeepsIt) {
    make_edited_copy("orc.png");
    move("art/hero.png", "sprites/hero.png");
    EXPECT_EQ(scan_expecting("sprites/hero.png", {"sprites/hero.png"}),
              Strings{"contested-id orc.png"});
}

TEST_F(DuplicateIds, AStalePathFollowsTheRecordedContentThoughTheCopyKeepsTheId) {
    make_edited_copy("orc.png");
    move_with_meta("art/hero.png", "sprites/hero.png");
    put("a.level", level_with({reference(hero, "orc.png"), reference(hero, "art/hero.png")}));
    scan_expecting("orc.png", {"orc.png", "sprites/hero.png"});
}

TEST_F(DuplicateIds, IfNothingDecidesTheShortestPathKeepsItAndEachGuessIsReported) {
    make_edited_copy("orc.png");
    move_with_meta("art/hero.png", "sprites/hero.png");
    put("sprites/hero.png", "repainted");
    EXPECT_EQ(scan_expecting("orc.png", {"orc.png"}),
              (Strings{"contested-id sprites/hero.png", "ambiguous-asset a.level"}));
}

TEST_F(DuplicateIds, AScanThatHasToWaitLeavesTheEvidenceAsItIs) {
    make_edited_copy("orc.png");
    move_with_meta("art/hero.png", "sprites/hero.png");
    put("b.level", "<<<<<<< HEAD\n" + level_with({reference(hero, "orc.png")}));
    put("c.level", level_with({reference("", "orc.png")}));
    EXPECT_TRUE(scan().changes.empty());
    remove("b.level");
    scan_expecting("sprites/hero.png", {"sprites/hero.png"});
}

TEST_F(DuplicateIds, TheMoldThatReferencesNameKeepsIt) {
    make_mold_and_edited_copy();
    EXPECT_EQ(scan_expecting("molds/bat.mold", {"molds/bat.mold"}),
              Strings{"contested-id fast.mold"});
}

TEST_F(DuplicateIds, AMoldHasNoRecordedHashSoAMovedOneIsAGuess) {
    make_mold_and_edited_copy();
    move("molds/bat.mold", "b.mold");
    EXPECT_EQ(scan_expecting("b.mold", {"b.mold"}),
              (Strings{"contested-id fast.mold", "ambiguous-asset a.level"}));
}

TEST_F(DuplicateIds, AReferenceToAnIgnoredMoldIsNotTurnedToItsCopy) {
    make_mold_and_edited_copy();
    put("project.ron", "(version: 1, ignore: [\"/molds/\"])");
    EXPECT_TRUE(scan().changes.empty());
}

}  // namespace
}  // namespace rondo::test
