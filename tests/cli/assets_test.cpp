// `rondo assets scan` on real folders.
#include <filesystem>
#include <map>

#include <gtest/gtest.h>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

struct AssetsScan : ::testing::Test {
    TempFolder root;

    void SetUp() override {
        write_file(root / "project.ron", "(version: 1, types: {\"sprite\": (image: None)})");
        write_file(root / "art/Chão.png", "ground");
        write_file(root / "a.level", R"((version: 1, pieces: [
            (id: "1", type: "sprite", props: (image: (id: "", path: "art/Chão.png"))),
        ]))");
    }

    Outcome scan(std::vector<std::string> arguments = {"."}, const std::string& folder = "") {
        arguments.insert(arguments.begin(), {"assets", "scan"});
        return run_rondo(arguments, {.folder = root / folder});
    }

    bool exists(const std::string& path) { return std::filesystem::exists(root / path); }
};

TEST_F(AssetsScan, PrintsItsChangesAndThenHasNone) {
    const std::string changes = "update the references in a.level\ncreate art/Chão.png.meta\n";
    EXPECT_EQ(scan({"--dry-run", "."}),
              (Outcome{0, changes, "1 asset and 0 molds in .: 2 changes to make\n"}));
    EXPECT_FALSE(exists("art/Chão.png.meta") || exists(".rondo"));
    EXPECT_EQ(scan(), (Outcome{0, changes, "1 asset and 0 molds in .: 2 changes made\n"}));
    EXPECT_EQ(scan(), (Outcome{0, "", "1 asset and 0 molds in .: nothing to change\n"}));
}

TEST_F(AssetsScan, FromAFolderInsideItScansTheWholeProject) {
    EXPECT_EQ(scan({"."}, "art").out,
              "update the references in a.level\ncreate art/Chão.png.meta\n");
}

TEST_F(AssetsScan, RefusesWhatIsNoFolder) {
    EXPECT_EQ(scan({"misspelt"}).status, 2);
    EXPECT_EQ(scan({"a.level"}).status, 2);
    EXPECT_FALSE(exists("art/Chão.png.meta"));
}

TEST_F(AssetsScan, WritesAManifestThatIsNoAsset) {
    EXPECT_EQ(scan({"--manifest", "art/table.txt", "."}).status, 0);
    EXPECT_NE(read_file(root / "art/table.txt").find("\"art/Chão.png\""), std::string::npos);
    EXPECT_EQ(scan({"--manifest", root / "art/table.txt", "."}).out, "");
}

TEST_F(AssetsScan, ADamagedMetaFailsTheRunButNotTheOtherFiles) {
    write_file(root / "b.png", "b");
    write_file(root / "b.png.meta", "(version: 1, id: ");
    const Outcome outcome = scan();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("b.png.meta:1:"), std::string::npos) << outcome;
    EXPECT_TRUE(exists("art/Chão.png.meta"));
}

TEST_F(AssetsScan, AnEditThatKeepsTheSizeAndTheTimeIsNoticed) {
    scan();
    scan();
    const auto time = std::filesystem::last_write_time(root / "art/Chão.png");
    write_file(root / "art/Chão.png", "GROUND");
    std::filesystem::last_write_time(root / "art/Chão.png", time);
    EXPECT_EQ(scan().out, "update art/Chão.png.meta\n");
}

TEST_F(AssetsScan, LoopsLinksAndPipesNeitherHangItNorMakeIdsFlip) {
    write_file(root / "bat.mold", "(version: 1, pieces: [])");
    scan();
    const std::string mold = read_file(root / "bat.mold");
    std::filesystem::create_directory_symlink("..", root / "art/loop");
    std::filesystem::create_symlink("self", root / "self");
    std::filesystem::create_symlink("bat.mold", root / "same bat.mold");
    ASSERT_EQ(run_program({"mkfifo", root / "pipe"}).status, 0);
    const Outcome outcome = scan();
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(read_file(root / "bat.mold"), mold);
}

TEST_F(AssetsScan, WritesNothingThroughLinksThatLeadOutOfTheProject) {
    namespace fs = std::filesystem;
    scan();
    const TempFolder outside;
    const std::string mold = R"((version: 1, image: (id: "", path: "art/Chão.png")))";
    const std::string meta = read_file(root / "art/Chão.png.meta");
    const std::map<std::string, std::string> files{
        {"lib/new.png", "new"},     {"lib/bat.mold", mold},      {"linked.mold", mold},
        {"lib/copy.png", "edited"}, {"lib/copy.png.meta", meta}, {"linked.meta", meta},
        {"picture.png", "picture"}, {"cache/clock", "not ours"}};
    for (const auto& [path, bytes] : files) write_file(outside / path, bytes);
    write_file(root / "b.png", "b");
    fs::remove_all(root / ".rondo");
    fs::create_directory_symlink(outside / "cache", root / ".rondo");
    fs::create_directory_symlink(outside / "lib", root / "vendor");
    fs::create_symlink(outside / "linked.mold", root / "linked.mold");
    fs::create_symlink(outside / "linked.meta", root / "b.png.meta");
    fs::create_symlink(outside / "picture.png", root / "picture.png");

    const Outcome outcome = scan();
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_NE(outcome.err.find("vendor/new.png.meta: warning"), std::string::npos) << outcome;
    std::map<std::string, std::string> afterwards;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(outside.path())) {
        if (entry.is_directory()) continue;
        afterwards[entry.path().lexically_relative(outside.path()).generic_string()] =
            read_file(entry.path());
    }
    EXPECT_EQ(afterwards, files);
    EXPECT_TRUE(exists("picture.png.meta"));
    // Of the files that share the ID, only the project's own can take a new one.
    EXPECT_NE(read_file(root / "art/Chão.png.meta"), meta);
    EXPECT_EQ(scan().out, "");
}

TEST_F(AssetsScan, TwoNamesOfANewMoldGetOneId) {
    write_file(root / "bat.mold", "(version: 1, pieces: [])");
    std::filesystem::create_symlink("bat.mold", root / "same bat.mold");
    EXPECT_EQ(scan().status, 0);
    EXPECT_EQ(scan().out, "");
}

TEST_F(AssetsScan, AnotherEnginesTreeGivesNoErrorAndIsLeftAloneUnlessForced) {
    const std::string meta = "(meta_format_version: \"1.0\",asset: Ignore)";
    write_file(root / "project.ron", "(name: \"Demo\", version: \"0.3.1\")\n");
    std::filesystem::remove(root / "a.level");
    write_file(root / "tile.png", "tile");
    write_file(root / "tile.png.meta", meta);
    EXPECT_EQ(run_rondo({"check", "--strict", root.path()}).status, 0);
    EXPECT_EQ(run_rondo({"fmt", "--check", root.path()}).status, 0);
    EXPECT_EQ(scan().status, 0);
    EXPECT_FALSE(exists("art/Chão.png.meta") || exists(".rondo"));
    EXPECT_EQ(scan({"--force", "."}).status, 0);
    EXPECT_TRUE(exists("art/Chão.png.meta"));
    EXPECT_EQ(read_file(root / "tile.png.meta"), meta);
}

TEST_F(AssetsScan, CheckReportsADamagedMetaOnce) {
    for (const char* text : {"(version: 1, id: ", "(version: 1)"}) {
        write_file(root / "art/Chão.png.meta", text);
        const Outcome outcome = run_rondo({"check", "."}, {.folder = root.path()});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.err.find(": error:"), outcome.err.rfind(": error:")) << outcome;
    }
}

TEST_F(AssetsScan, CheckReportsAStalePathUntilAScanHasRefreshedIt) {
    scan();
    std::filesystem::rename(root / "art", root / "sprites");
    const Outcome stale = run_rondo({"check", "--format", "json", root.path()});
    EXPECT_NE(stale.out.find("stale-path"), std::string::npos) << stale;
    scan();
    EXPECT_EQ(run_rondo({"check", "--strict", root.path()}).status, 0);
}

TEST_F(AssetsScan, HasNothingToChangeInTheExampleProject) {
    const Outcome outcome =
        scan({"--dry-run", "--strict", source_path("examples/platformer").string()});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(outcome.out, "");
}

TEST_F(AssetsScan, GitDoesNotSeeTheCache) {
    ASSERT_EQ(run_program({"git", "init", "--quiet", root.path()}).status, 0);
    scan();
    ASSERT_TRUE(exists(".rondo"));
    const Outcome status = run_program({"git", "status", "--porcelain"}, {.folder = root.path()});
    EXPECT_NE(status.out.find("a.level"), std::string::npos);
    EXPECT_EQ(status.out.find(".rondo"), std::string::npos);
}

}  // namespace
}  // namespace rondo::test
