// Which file has which ID after a scan, and what the references to it say.
#include "test_project.h"

namespace rondo::test {
namespace {

using Identity = HeroProject;

TEST_F(Identity, TheSameFileInTheSamePlaceGetsTheSameIdEverywhere) {
    TestProject other({{"art/hero.png", "hero"}, {"unrelated.png", "x"}});
    other.scan();
    EXPECT_EQ(other.id("art/hero.png"), hero);
}

TEST_F(Identity, NewPlaceholdersWithEqualBytesGetDifferentIds) {
    put("a.png", "");
    put("b.png", "");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_NE(id("a.png"), id("b.png"));
}

TEST_F(Identity, AnIdThatIsTakenIsDerivedAgain) {
    move_with_meta("art/hero.png", "old.png");
    scan();
    put("art/hero.png", "hero");
    scan();
    EXPECT_EQ(id("old.png"), hero);
    EXPECT_NE(id("art/hero.png"), hero);
}

TEST_F(Identity, AnEditChangesOnlyTheHash) {
    const std::string before = get("art/hero.png.meta");
    put("art/hero.png", "repainted");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(id("art/hero.png"), hero);
    EXPECT_NE(get("art/hero.png.meta"), before);
}

TEST_F(Identity, AMoveWithTheMetaRefreshesOnlyThePath) {
    move_with_meta("art/hero.png", "人物/Herói.png");
    put("人物/Herói.png", "and edited");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(get("a.level"), level_with({reference(hero, "人物/Herói.png")}));
}

TEST_F(Identity, TheMetaFollowsAFileThatMovedWithoutIt) {
    const std::string meta = "// Ana's\n" + get("art/hero.png.meta");
    put("art/hero.png.meta", meta);
    move("art/hero.png", "b/c.png");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(get("b/c.png.meta"), meta);
    EXPECT_FALSE(has("art/hero.png.meta"));
    EXPECT_EQ(get("a.level"), level_with({reference(hero, "b/c.png")}));
}

TEST_F(Identity, ACaseOnlyRenameIsFollowedEvenAmongEqualFiles) {
    put("art/twin.png", "hero");
    scan();
    const std::string twin = id("art/twin.png");
    move("art/hero.png", "art/HERO.png");
    move("art/twin.png", "art/Twin.PNG");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(id("art/HERO.png"), hero);
    EXPECT_EQ(id("art/Twin.PNG"), twin);
}

TEST_F(Identity, WhereCaseIsIgnoredARenamedAndEditedFileKeepsItsId) {
    struct IgnoresCase : ForwardingFileSystem {
        using ForwardingFileSystem::ForwardingFileSystem;
        Result<Buffer> read(std::string_view path, const ReadOptions& options) override {
            Result<Buffer> bytes = ForwardingFileSystem::read(path, options);
            if (bytes || path != "game/art/HERO.png.meta") return bytes;
            return ForwardingFileSystem::read("game/art/hero.png.meta", options);
        }
    } ignores_case(memory);
    files = &ignores_case;
    remove("art/hero.png");
    put("art/HERO.png", "repainted");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(id("art/HERO.png"), hero);
}

TEST_F(Identity, OfTwoEqualClaimantsTheShortestPathKeepsTheIdAndNoPictureChanges) {
    copy_with_meta("art/hero.png", "z.png");
    put("b.level", level_with({reference(hero, "z.png")}));
    EXPECT_EQ(scan_findings(), Strings{"contested-id art/hero.png"});
    EXPECT_EQ(id("z.png"), hero);
    EXPECT_NE(id("art/hero.png"), hero);
    EXPECT_EQ(get("a.level"), level_with({reference_to("art/hero.png")}));
    EXPECT_EQ(get("b.level"), level_with({reference(hero, "z.png")}));
}

TEST_F(Identity, ClaimantsOfEqualLengthGoByByteOrder) {
    copy_with_meta("art/hero.png", "art/Zero.png");
    scan();
    EXPECT_EQ(id("art/Zero.png"), hero);
}

TEST_F(Identity, OfTwoFilesThatMatchAnOrphanTheShortestPathGetsIt) {
    copy("art/hero.png", "a/long.png");
    move("art/hero.png", "z.png");
    put("b.level", level_with({reference(hero, "a/long.png")}));
    EXPECT_EQ(scan_findings(), Strings{"contested-id a/long.png"});
    EXPECT_EQ(get("a.level"), level_with({reference(hero, "z.png")}));
    EXPECT_NE(id("a/long.png"), hero);
    EXPECT_EQ(get("b.level"), level_with({reference_to("a/long.png")}));
}

TEST_F(Identity, ACopyWithoutTheMetaGetsANewIdAndAWarning) {
    copy("art/hero.png", "z.png");
    EXPECT_EQ(scan_findings(), Strings{"copied-asset z.png"});
    EXPECT_EQ(id("art/hero.png"), hero);
    EXPECT_NE(id("z.png"), hero);
}

TEST_F(Identity, ALeftOverMetaDoesNotLetACopyTakeTheId) {
    copy("art/hero.png.meta", "gone.png.meta");
    copy("art/hero.png", "z.png");
    EXPECT_EQ(scan_findings(), (Strings{"copied-asset z.png", "stray-meta gone.png.meta"}));
    EXPECT_EQ(id("art/hero.png"), hero);
}

TEST_F(Identity, AMovedAndEditedFileIsNotGuessedUntilTheMetaIsMovedByHand) {
    remove("art/hero.png");
    put("new/hero.png", "repainted");
    EXPECT_EQ(scan_findings(), Strings{"stray-meta art/hero.png.meta"});
    EXPECT_NE(id("new/hero.png"), hero);
    EXPECT_EQ(get("a.level"), level_with({reference(hero, "art/hero.png")}));

    move("art/hero.png.meta", "new/hero.png.meta");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(get("a.level"), level_with({reference(hero, "new/hero.png")}));
}

TEST_F(Identity, AReferenceCorrectedByHandTellsWhereTheMetaBelongs) {
    remove("art/hero.png");
    put("new.png", "repainted");
    put("a.level", level_with({reference(hero, "new.png")}));
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(id("new.png"), hero);
}

TEST_F(Identity, AFileThatMatchesTwoOrphansGetsNeither) {
    put("twin.png", "hero");
    scan();
    remove("twin.png");
    move("art/hero.png", "z.png");
    EXPECT_EQ(scan_findings(), (Strings{"ambiguous-asset z.png", "stray-meta art/hero.png.meta",
                                        "stray-meta twin.png.meta"}));
    EXPECT_NE(id("z.png"), hero);
    EXPECT_NE(id("z.png"), id("twin.png"));
}

TEST_F(Identity, EqualFilesThatMoveWithoutTheirMetasAreToldApartByName) {
    put("art/twin.png", "hero");
    scan();
    const std::string twin = id("art/twin.png");
    move("art/hero.png", "sprites/hero.png");
    move("art/twin.png", "b/twin.png");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(id("sprites/hero.png"), hero);
    EXPECT_EQ(id("b/twin.png"), twin);
}

TEST_F(Identity, EqualFilesThatNothingTellsApartArePairedWithAWarning) {
    put("art/twin.png", "hero");
    scan();
    move("art/hero.png", "1.png");
    move("art/twin.png", "2.png");
    EXPECT_EQ(scan_findings(), (Strings{"ambiguous-asset 1.png", "ambiguous-asset 2.png"}));
    EXPECT_EQ(get("a.level"), level_with({reference(hero, "1.png")}));
}

TEST_F(Identity, TheIndexFindsAFileThatMovedWithoutItsMetaBeforeAnyScan) {
    move("art/hero.png", "z.png");
    EXPECT_EQ(shown("a.level"), Strings{"z.png"});
    EXPECT_EQ(to_string(index().id_of("z.png")), hero);
}

TEST_F(Identity, FilesThatMayHaveBeenSwappedKeepTheirIdsWithAWarning) {
    put("orc.png", "orc");
    scan();
    put("orc.png", "hero");
    put("art/hero.png", "orc");
    EXPECT_EQ(scan_findings(),
              (Strings{"ambiguous-asset art/hero.png", "ambiguous-asset orc.png"}));
    EXPECT_EQ(id("art/hero.png"), hero);
}

TEST_F(Identity, ARonFileIsAnAssetOnceAReferenceNamesIt) {
    put("orc.ron", "(hp: 5,\r\nimage: " + reference("", "art/hero.png") + ")");
    put("keys.ron", "(jump: Space)");
    put("a.level", level_with({reference("", "orc.ron")}));
    EXPECT_EQ(shown("a.level"), Strings{"orc.ron"});
    EXPECT_TRUE(check_asset_references(index(), parsed(get("a.level"))).empty());
    const ScanPlan plan = scan({.manifest = "game/out.ron"});
    EXPECT_EQ(findings(plan.diagnostics), Strings{});
    EXPECT_EQ(plan.asset_count, 2U);
    EXPECT_FALSE(has("keys.ron.meta"));
    const std::string orc = id("orc.ron");
    EXPECT_EQ(get("a.level"), level_with({reference(orc, "orc.ron")}));
    EXPECT_NE(get("out.ron").find(orc), std::string::npos);

    // Git has changed its line ending, and someone has moved it.
    put("data/orc.ron", "(hp: 5,\nimage: " + reference(hero, "art/hero.png") + ")");
    remove("orc.ron");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(get("a.level"), level_with({reference(orc, "data/orc.ron")}));
}

TEST_F(Identity, OfTwoOrphansWithOneIdOnlyOneMoves) {
    copy_with_meta("art/hero.png", "art/twin.png");
    move("art/hero.png", "art/HERO.png");
    move("art/twin.png", "art/TWIN.png");
    EXPECT_EQ(scan_findings(), Strings{"stray-meta art/twin.png.meta"});
    EXPECT_EQ(id("art/HERO.png"), hero);
    EXPECT_NE(id("art/TWIN.png"), hero);
}

TEST_F(Identity, ADeletedFileKeepsItsMetaAndListsEachFileThatRefersToIt) {
    put("b.level", level_with({reference(hero, "art/hero.png"), reference(hero, "x.png")}));
    remove("art/hero.png");
    const ScanPlan plan = scan();
    EXPECT_TRUE(plan.changes.empty());
    ASSERT_EQ(findings(plan.diagnostics), Strings{"stray-meta art/hero.png.meta"});
    const std::vector<Note>& notes = plan.diagnostics[0].notes;
    ASSERT_EQ(notes.size(), 2U);
    EXPECT_EQ(notes[0].place.file, "game/a.level");
    EXPECT_EQ(notes[1].place.file, "game/b.level");
    EXPECT_EQ(notes[1].place.line, 2U);
}

TEST_F(Identity, ADeletedMetaIsRecoveredFromReferencesThatAgree) {
    put("art/hero.png", "repainted");
    remove("art/hero.png.meta");
    EXPECT_EQ(scan_findings(), Strings{});
    EXPECT_EQ(id("art/hero.png"), hero);
}

TEST_F(Identity, ACopyInAnAssetsFirstPlaceDoesNotGetTheIdThatTheAssetRecovers) {
    move_with_meta("art/hero.png", "moved.png");
    put("twin.png", "hero");
    scan();
    copy_with_meta("twin.png", "art/hero.png");
    remove("moved.png.meta");
    scan();
    EXPECT_EQ(id("moved.png"), hero);
    EXPECT_NE(id("art/hero.png"), hero);
}

TEST_F(Identity, ReferencesThatDisagreeRecoverNothingAndFollowTheirFile) {
    put("b.level", level_with({reference(some_id, "art/hero.png")}));
    put("art/hero.png", "repainted");
    remove("art/hero.png.meta");
    EXPECT_EQ(scan_findings(), Strings{"ambiguous-asset art/hero.png"});
    EXPECT_EQ(get("a.level"), level_with({reference_to("art/hero.png")}));
    EXPECT_EQ(get("b.level"), get("a.level"));
    EXPECT_NE(id("art/hero.png"), hero);
    EXPECT_NE(id("art/hero.png"), some_id);
}

TEST_F(Identity, ReferencesGiveOneIdBackToOnlyOneFile) {
    put("a.png", "a");
    put("bb.png", "b");
    put("b.level", level_with({reference(some_id, "a.png"), reference(some_id, "bb.png")}));
    EXPECT_EQ(scan_findings(), Strings{"ambiguous-asset bb.png"});
    EXPECT_EQ(get("b.level"), level_with({reference(some_id, "a.png"), reference_to("bb.png")}));
}

TEST_F(Identity, AnIdAndAPathOfTwoAssetsAreReportedAndNotRewritten) {
    const std::string level = get("a.level");
    move_with_meta("art/hero.png", "old.png");
    put("art/hero.png", "another");
    EXPECT_EQ(scan_findings(), Strings{"asset-mismatch a.level"});
    EXPECT_EQ(get("a.level"), level);
    EXPECT_EQ(id("old.png"), hero);
}

TEST_F(Identity, AnEmptyIdIsFilledInAlsoIfTheFileHasJustMoved) {
    put("new.png", "new");
    move("art/hero.png", "z.png");
    put("a.level", level_with({reference("", ".\\\\new.png"), reference("", "art/hero.png")}));
    scan();
    EXPECT_EQ(get("a.level"),
              level_with({reference(id("new.png"), ".\\\\new.png"), reference(hero, "z.png")}));
}

TEST_F(Identity, AMoldGetsAnIdBesideItsVersionAndCanThenMove) {
    put("bat.mold", "(\n    version: 1,\n    pieces: [],\n)\n");
    put("b.level", "(pieces: [(mold: (path: \"bat.mold\"))])");
    scan();
    const std::string bat = id("bat.mold");
    EXPECT_EQ(get("bat.mold"),
              "(\n    version: 1,\n    id: \"" + bat + "\",\n    pieces: [],\n)\n");
    EXPECT_FALSE(has("bat.mold.meta"));

    move("bat.mold", "molds/bat.mold");
    scan();
    EXPECT_EQ(get("b.level"), "(pieces: [(mold: " + reference(bat, "molds/bat.mold") + ")])");
}

TEST_F(Identity, ACopiedMoldGetsANewIdAndItsReferencesFollow) {
    put("bat.mold", "(id: \"" + some_id + "\", image: " + reference("", "art/hero.png") + ")");
    copy("bat.mold", "fire_bat.mold");
    put("b.level",
        level_with({reference(some_id, "bat.mold"), reference(some_id, "fire_bat.mold")}));
    EXPECT_EQ(scan_findings(), Strings{"contested-id fire_bat.mold"});
    const std::string copy_id = id("fire_bat.mold");
    EXPECT_NE(copy_id, some_id);
    EXPECT_EQ(get("fire_bat.mold"),
              "(id: \"" + copy_id + "\", image: " + reference(hero, "art/hero.png") + ")");
    EXPECT_EQ(get("b.level"),
              level_with({reference(some_id, "bat.mold"), reference(copy_id, "fire_bat.mold")}));
}

TEST_F(Identity, WhatABrokenLevelRefersToWaitsUntilItIsRepaired) {
    const std::string lost =
        level_with({reference(hero, "art/hero.png"), reference(some_id, "x.png")});
    put("a.level", "<<<<<<< HEAD\n" + lost);
    copy_with_meta("art/hero.png", "z.png");
    put("x.png", "x");
    put("unrelated.png", "y");
    scan();
    EXPECT_EQ(id("art/hero.png"), hero);
    EXPECT_FALSE(has("x.png.meta"));
    EXPECT_TRUE(has("unrelated.png.meta"));

    put("a.level", lost);
    scan();
    EXPECT_EQ(id("z.png"), hero);
    EXPECT_EQ(get("a.level"),
              level_with({reference_to("art/hero.png"), reference(some_id, "x.png")}));
    EXPECT_EQ(id("x.png"), some_id);
}

}  // namespace
}  // namespace rondo::test
