#include <algorithm>
#include <sstream>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

// The file of each error, each followed by a space.
std::string files_with_errors(const Outcome& outcome) {
    std::istringstream lines(outcome.err);
    std::string files;
    for (std::string line; std::getline(lines, line);) {
        if (line.find(": error: ") != std::string::npos)
            files += line.substr(0, line.find(':')) + " ";
    }
    return files;
}

TEST(Check, SaysNothingOfSoundFilesHoweverTheyWereSaved) {
    const TempFolder folder;
    write_file(folder / "plain.ron", "(a: 1)\n");
    write_file(folder / "windows.ron", "(\r\n\ta: 1,\r\n)");
    EXPECT_EQ(run_rondo({"check", folder.path()}), Outcome{});
}

TEST(Check, WarnsThatTheCrateRefusesUtf16) {
    const TempFolder folder;
    write_file(folder / "wide.ron", std::string("\xFF\xFE[\0001\0]\0", 8));
    EXPECT_EQ(
        run_rondo({"check", "wide.ron"}, {.folder = folder.path()}),
        (Outcome{0, "",
                 "wide.ron: warning: the Rust crate refuses UTF-16; save the file as UTF-8\n"}));
    EXPECT_EQ(run_rondo({"check", "--strict", folder / "wide.ron"}).status, 1);
}

TEST(Check, ReportsAnErrorWithItsPlaceOnStderr) {
    const Outcome outcome = run_rondo({"check", "-"}, {.input = "(\n    a = 1,\n)"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(outcome.err.starts_with("<stdin>:2:7: error: ")) << outcome;
}

TEST(Check, ReportsEveryErrorOfAnyKindOfFileInTextAndJson) {
    for (const std::string name : {"a.ron", "a.level", "a.mold", "project.ron"}) {
        const TempFolder folder;
        write_file(folder / name, "(\n  a = 1,\n  b: [2 3],\n  c: 4,5,\n)\n");
        const Outcome text = run_rondo({"check", "."}, {.folder = folder.path()});
        EXPECT_EQ(text.status, 1);
        EXPECT_EQ(files_with_errors(text), name + " " + name + " " + name + " ") << text;
        const Outcome json = run_rondo({"check", "--format=json", folder / name});
        EXPECT_EQ(std::count(json.out.begin(), json.out.end(), '\n'), 3) << json;
        EXPECT_LT(json.out.find("equals-for-colon"), json.out.find("missing-comma")) << json;
        EXPECT_NE(json.out.find("decimal-comma"), std::string::npos) << json;
    }
}

TEST(Check, ReportsEveryErrorOfTheMoldAndTheProjectFileThatALevelNeeds) {
    for (const std::string broken : {"game/molds/bat.mold", "game/project.ron"}) {
        const TempFolder folder;
        std::filesystem::copy(source_path("examples/platformer"), folder / "game",
                              std::filesystem::copy_options::recursive);
        write_file(folder / broken, "(\n  version: 1,\n  a = 1,\n  b: [2 3],\n)\n");
        const Outcome outcome =
            run_rondo({"check", "game/levels/cave.level"}, {.folder = folder.path()});
        EXPECT_EQ(files_with_errors(outcome), broken + " " + broken + " ") << outcome;
    }
}

TEST(Check, CountsTheErrorsThatItDoesNotShow) {
    const Outcome outcome =
        run_rondo({"check", "--max-diagnostics=2", "-"}, {.input = "[1 2, 3 4, 5 6, 7 8, 9 0]"});
    EXPECT_EQ(files_with_errors(outcome), "<stdin> <stdin> ");
    EXPECT_NE(outcome.err.find("3 more errors not shown"), std::string::npos) << outcome;
}

TEST(Check, WarnsOfACarriageReturnThatHidesCodeInAComment) {
    const Outcome outcome = run_rondo({"check", "--strict", "-"}, {.input = "[1, // one\r2,\n]"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(outcome.err.starts_with("<stdin>:1:11: warning: a CR alone")) << outcome;

    const TempFolder folder;
    write_file(folder / "a.level", "(version: 1, pieces: [ // one\r(id: \"1\"),\n])");
    const std::string err = run_rondo({"check", folder.path()}).err;
    EXPECT_NE(err.find("a CR alone"), std::string::npos);
    EXPECT_EQ(err.find("a CR alone"), err.rfind("a CR alone"));
}

TEST(Check, TakesKnownNamesFromFoldersAndAnyNameAsAnArgumentEachOnce) {
    const TempFolder folder;
    for (const char* name : {"d/z.ron", "d/a.level", "d/sub/b.mold", "d/c.png.meta", "d/skip.txt",
                             "d/.git/skip.ron", "named.cfg"}) {
        write_file(folder / name, "(");
    }
    const Outcome outcome =
        run_rondo({"check", "named.cfg", "d", "./d/z.ron", "d/sub"}, {.folder = folder.path()});
    EXPECT_EQ(files_with_errors(outcome), "named.cfg d/a.level d/c.png.meta d/sub/b.mold d/z.ron ");
}

TEST(Check, WarnsOfAFolderWithNothingToCheck) {
    const TempFolder folder;
    write_file(folder / "art/bat.png", "(");
    const Outcome outcome = run_rondo({"check", "art"}, {.folder = folder.path()});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.err.starts_with("art: warning: the folder has no *.ron")) << outcome;
    EXPECT_EQ(run_rondo({"fmt", "--check", "--strict", "art"}, {.folder = folder.path()}).status,
              1);
}

TEST(Check, PassesOverAnotherEnginesMetaFilesAsFmtDoes) {
    const TempFolder folder;
    const std::string json = R"({"ver":"1.0.2","subMetas":{}})";
    write_file(folder / "unity.png.meta", "fileFormatVersion: 2\n");
    write_file(folder / "cocos.png.meta", json);
    EXPECT_EQ(run_rondo({"check", folder.path()}), Outcome{});
    EXPECT_EQ(run_rondo({"fmt", folder.path()}), Outcome{});
    EXPECT_EQ(read_file(folder / "cocos.png.meta"), json);
}

TEST(Check, GoesOnPastAMissingFileAndExitsWith2) {
    const TempFolder folder;
    write_file(folder / "bad.ron", "(");
    const Outcome outcome =
        run_rondo({"check", "absent.ron", "bad.ron"}, {.folder = folder.path()});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(files_with_errors(outcome), "absent.ron bad.ron ");
}

TEST(Check, SaysTheSameOnAnyNumberOfThreads) {
    const TempFolder folder;
    for (std::size_t i = 0; i < 120; ++i) {
        // Some take far longer than those after them.
        const std::string padding(i % 10 == 0 ? 100'000 : 0, '\n');
        write_file(folder / (std::to_string(i) + ".ron"),
                   padding + (i % 2 == 0 ? "(" : "(a:1,a:1)"));
    }
    const Outcome alone = run_rondo({"check", "--max-diagnostics=50", "-j", "1", folder.path()});
    EXPECT_NE(alone.err.find("10 more errors and 10 more warnings"), std::string::npos) << alone;
    EXPECT_EQ(run_rondo({"check", "--max-diagnostics=50", "--jobs", "8", folder.path()}), alone);
}

}  // namespace
}  // namespace rondo::test
