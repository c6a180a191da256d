// The files and folders of other engines and programs.
#include "rondo/foreign_files.h"
#include "test_project.h"

namespace rondo::test {
namespace {

const std::string bevy_meta = "(meta_format_version: \"1.0\", asset: Ignore)";
const std::string fyrox_meta = "(\n    resource_id: \"67e55044-10b1-426f-9247-bb680e5fe0c8\",\n)";
const std::string foreign_project = "(name: \"Demo\", version: \"0.3.1\", ignore: 5)";

TEST(ForeignFiles, AnotherEnginesMetaIsKnownEvenInAMergeConflict) {
    for (const std::string& text : {bevy_meta, fyrox_meta, std::string("fileFormatVersion: 2\n")}) {
        EXPECT_TRUE(is_foreign_meta(text)) << text;
        EXPECT_TRUE(is_foreign_meta("\xEF\xBB\xBF" + text)) << text;
        EXPECT_TRUE(is_foreign_meta("<<<<<<< HEAD\n" + text)) << text;
    }
    for (const char* text : {"", "(version: 1, id: ", "(version: 2, guid: 1)", "(version: 1)",
                             "<<<<<<< HEAD\n(resource_id: 1, hash: \"xxh3-128:"}) {
        EXPECT_FALSE(is_foreign_meta(text)) << text;
    }
}

TEST(ForeignFiles, ADamagedOrNewerProjectFileIsStillRondos) {
    for (const char* text :
         {"()", "(version: 1, name: \"Cave\")", "(version: 2, kinds: [])",
          "(version: \"1\", types: {})", "(verison: 1, types: {})", "(ignore: 5)"}) {
        EXPECT_TRUE(is_rondo_project(parsed(text))) << text;
    }
    for (const char* text :
         {foreign_project.c_str(), "Project(scenes: [])", "[1]", "{\"version\": 1}"}) {
        EXPECT_FALSE(is_rondo_project(parsed(text))) << text;
    }
}

TEST(ForeignFiles, AnotherProgramsProjectFileMarksNoRoot) {
    TestProject project({{"tool/project.ron", foreign_project},
                         {"tool/a.png", "a"},
                         {"broken/project.ron", "(version: 1"},
                         {"../other/project.ron", foreign_project}});
    EXPECT_EQ(find_project_root(project.memory, "game/tool"), "game");
    EXPECT_EQ(find_project_root(project.memory, "game/broken"), "game/broken");
    EXPECT_EQ(find_project_root(project.memory, "other"), std::nullopt);
    EXPECT_OK(AssetIndex::from_project(project.memory, "other"));
    EXPECT_EQ(project.scan_findings(), Strings{});
    EXPECT_TRUE(project.has("tool/a.png.meta"));
}

// A folder with no `project.ron`.
struct LooseFolder : TestProject {
    explicit LooseFolder(const Snapshot& content) : TestProject(content) { remove("project.ron"); }

    void expect_to_be_left_alone() {
        const Snapshot before = snapshot();
        EXPECT_EQ(scan_findings(), Strings{"foreign-tree "});
        EXPECT_EQ(snapshot(), before);
        EXPECT_FALSE(has(".rondo"));
    }
};

TEST(ForeignTrees, NothingIsWrittenBesideAnotherEnginesMetasUnlessForced) {
    for (const std::string& meta : {bevy_meta, fyrox_meta}) {
        for (const std::string asset : {"assets/tile.png", "assets/cave.scn.ron"}) {
            LooseFolder game({{"src/main.rs", ""}, {asset, "()"}, {asset + ".meta", meta}});
            game.expect_to_be_left_alone();
            game.scan({.force = true});
            EXPECT_TRUE(game.has("src/main.rs.meta"));
            EXPECT_EQ(game.get(asset + ".meta"), meta);

            game.put("new.png", "new");
            game.move("src/main.rs", "src/lib.rs");
            game.scan();
            EXPECT_FALSE(game.has("new.png.meta"));
            EXPECT_TRUE(game.has("src/lib.rs.meta"));
        }
    }
}

TEST(ForeignTrees, ARustProjectWithoutMetasIsKnownByItsCargoFile) {
    const std::string cargo = "[dependencies]\nbevy = \"0.15\"\n";
    LooseFolder({{"Cargo.toml", "[workspace]"}, {"assets/a.png", "a"}}).expect_to_be_left_alone();
    LooseFolder({{"demo/Cargo.toml", cargo}, {"demo/assets/a.png", "a"}}).expect_to_be_left_alone();
    LooseFolder({{"../Cargo.toml", cargo}, {"a.png", "a"}}).expect_to_be_left_alone();
}

TEST(ForeignTrees, ALevelFileDoesNotMakeABevyProjectRondos) {
    LooseFolder game({{"Cargo.toml", "bevy = 1"}, {"one.level", "(tiles: [])"}, {"a.png", "a"}});
    EXPECT_EQ(game.scan_findings(), Strings{"foreign-tree "});
    EXPECT_FALSE(game.has("a.png.meta"));
    EXPECT_FALSE(game.has(".rondo"));
}

TEST(ForeignTrees, AnyOtherFolderIsScannedWithoutAProjectFile) {
    const std::string own_meta =
        "(version: 1, id: \"" + some_id + "\", hash: \"xxh3-128:" + some_id + "\")";
    for (const Snapshot& others :
         {Snapshot{}, Snapshot{{"tools/Cargo.toml", "[package]"}},
          Snapshot{{"Cargo.toml", "[package]"}, {"a.level", "(version: 1)"}},
          Snapshot{{"Cargo.toml", "[package]"}, {"b.png", "b"}, {"b.png.meta", own_meta}}}) {
        LooseFolder folder(others);
        folder.put("a.png", "a");
        EXPECT_EQ(folder.scan_findings(), Strings{});
        EXPECT_TRUE(folder.has("a.png.meta"));
    }
}

}  // namespace
}  // namespace rondo::test
