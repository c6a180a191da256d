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

}  // namespace
}  // namespace rondo::test
