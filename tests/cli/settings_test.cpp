// `rondo.ron`, and which files `check` and `fmt` take.
#include <map>
#include <sstream>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

class FolderSettings : public ::testing::Test {
protected:
    void write(const std::map<std::string, std::string>& files) {
        for (const auto& [name, text] : files) write_file(folder / name, text);
    }
    Outcome run(const std::vector<std::string>& arguments, std::string_view in = "") {
        return run_rondo(arguments, {.folder = folder / in});
    }
    // The files that `fmt --check` would change, each followed by a space.
    std::string unformatted(std::vector<std::string> arguments, std::string_view in = "") {
        arguments.insert(arguments.begin(), {"fmt", "--check"});
        std::istringstream lines(run(arguments, in).out);
        std::string files;
        for (std::string line; std::getline(lines, line);)
            files += line.substr(0, line.find(' ') + 1);
        return files;
    }
    std::string text(std::string_view name) { return read_file(folder / name); }

    TempFolder folder;
};

TEST_F(FolderSettings, TheNearestOneGivesEachFilesFormat) {
    const std::string long_list = "(a: [100000, 200000])\n";
    write({{"rondo.ron", "(version: 1, format: (width: 18, indent: 2))"},
           {"a.ron", "(a: [100000, 200000], b: 1)"},
           {"tabs/rondo.ron", "(version: 1, format: (indent: Tabs))"},
           {"tabs/deep/b.ron", "(\na: [100000, 200000], // long\n)"},
           {"kept/rondo.ron", "(version: 1, format: (indent: Keep))"},
           {"kept/c.ron", "(\n   a:1,\n   b:2)"}});
    EXPECT_EQ(run({"fmt", "a.ron", "tabs/deep", "kept/c.ron"}), Outcome{});
    EXPECT_TRUE(text("a.ron").starts_with("(\n  a: [\n    100000,")) << text("a.ron");
    EXPECT_EQ(text("tabs/deep/b.ron"), "(\n\ta: [100000, 200000], // long\n)\n");
    EXPECT_EQ(text("kept/c.ron"), "(\n   a: 1,\n   b: 2,\n)\n");
}

TEST_F(FolderSettings, FlagsWinAndStdinTakesTheCurrentFoldersSettings) {
    write({{"rondo.ron", "(version: 1, format: (width: 5, indent: Keep))"}, {"sub/a.ron", ""}});
    const RunOptions options{.input = "(\n\ta: (b: 1),\n)", .folder = folder / "sub"};
    EXPECT_EQ(run_rondo({"fmt", "-"}, options).out, "(\n\ta: (\n\t\tb: 1,\n\t),\n)\n");
    EXPECT_EQ(run_rondo({"fmt", "--width=80", "--indent=1", "-"}, options).out,
              "(\n a: (b: 1),\n)\n");
}

TEST_F(FolderSettings, WalksHonourBothIgnoreListsAndIncludeFromWhereverTheyStart) {
    write({{"rondo.ron",
            R"((version: 1, include: ["*.fx", "/game/config/"], ignore: ["/game/target/"]))"
            "\n"},
           {"game/project.ron", "(version: 1, ignore: [\"/build/\", \"*.psd\"])\n"}});
    for (const char* name : {"a.ron", "b.fx", "c.txt", "config/d", "target/e.ron", "build/f.ron",
                             "sub/build/g.ron", "h.psd.meta"}) {
        write_file(folder / "game/" + name, "[1,2]");
    }
    EXPECT_EQ(unformatted({"."}, "game"), "a.ron b.fx config/d sub/build/g.ron ");
    EXPECT_EQ(unformatted({".."}, "game/sub"), "../a.ron ../b.fx ../config/d ../sub/build/g.ron ");
    EXPECT_EQ(unformatted({"./game/"}),
              "./game/a.ron ./game/b.fx ./game/config/d ./game/sub/build/g.ron ");
    // What is asked for by name is wanted.
    EXPECT_EQ(unformatted({"game/build/f.ron", "game/target"}),
              "game/build/f.ron game/target/e.ron ");
}

TEST_F(FolderSettings, ExcludeLeavesOutWalkedAndNamedFiles) {
    for (const char* name : {"d/a.ron", "d/gen/b.ron", "d/c.old.ron"})
        write_file(folder / name, "[1,2]");
    EXPECT_EQ(unformatted({"--exclude", "gen", "--exclude", "*.old.ron", "d"}), "d/a.ron ");
    EXPECT_EQ(unformatted({"--exclude", "./d/gen/", "d"}), "d/a.ron d/c.old.ron ");
    EXPECT_EQ(unformatted({"--exclude", "/gen/", "d"}), "d/a.ron d/c.old.ron ");
    EXPECT_EQ(unformatted({"--exclude", "gen", "d/a.ron", "d/gen/b.ron"}), "d/a.ron ");
}

TEST_F(FolderSettings, ExcludeDoesNotTryTheFoldersAboveTheGivenAndTheCurrentOne) {
    write({{"build/app/a.ron", "[1,2]"}, {"build/app/vendor/b.ron", "[1,2]"}, {"other/c", ""}});
    const std::string app = folder / "build/app";
    for (const char* current : {"build/app", "other"}) {
        EXPECT_EQ(unformatted({"--exclude", "build", "--exclude", "vendor", app}, current),
                  app + "/a.ron ");
    }
    EXPECT_EQ(unformatted({"--exclude", "/vendor", app + "/vendor/b.ron"}, "build/app"), "");
    EXPECT_EQ(run({"fmt", "--exclude", "!a.ron", "."}).status, 2);
    EXPECT_EQ(text("build/app/a.ron"), "[1,2]");
}

TEST_F(FolderSettings, FmtWalksNoProjectWhoseIgnoreListCannotBeRead) {
    for (const char* broken : {R"((version: 1, ignore: ["gen", "!gen/b.ron"]))",
                               R"((version: 1 ignore: ["gen"]))", R"((version: 3, ignore: []))"}) {
        write({{"game/project.ron", broken}, {"game/gen/a.ron", "[1,2]"}, {"b.ron", "[1,2]"}});
        const Outcome outcome = run({"fmt", "."});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(outcome.err.starts_with("game/project.ron:1:")) << outcome;
        EXPECT_EQ(text("game/gen/a.ron") + text("b.ron"), "[1,2][1, 2]\n");
        EXPECT_EQ(run({"fmt", "game/gen/a.ron"}).status, 0);
    }
}

TEST_F(FolderSettings, NothingBelowABrokenOneIsRewrittenAndItsErrorIsGivenOnce) {
    for (const char* broken :
         {"(version: 1, ignore: [)", "(version: 2)", "(version: 1, ignore: \"a\")", "[]",
          "(version: 1, format: (indent: Tab))", "(version: 1, format: (indent: 17))",
          "(version: 1, format: (width: -1))", "(version: 1, format: 3)"}) {
        write({{"rondo.ron", broken}, {"a.ron", "[1,2]"}, {"sub/b.ron", "[1,2]"}});
        for (const char* command : {"fmt", "check"}) {
            const Outcome outcome = run({command, "."});
            EXPECT_EQ(outcome.status, 1) << broken;
            EXPECT_TRUE(outcome.err.starts_with("rondo.ron:1:")) << outcome;
            EXPECT_EQ(outcome.err.find("error: "), outcome.err.rfind("error: ")) << outcome;
        }
        EXPECT_EQ(run({"fmt", "sub/b.ron"}).status, 1);
        EXPECT_EQ(text("a.ron") + text("sub/b.ron") + text("rondo.ron"),
                  std::string("[1,2][1,2]") + broken);
    }
}

TEST_F(FolderSettings, AScanLeavesOutWhatIsIgnored) {
    write({{"project.ron", "(version: 1)"},
           {"rondo.ron", R"((version: 1, ignore: ["/target/"]))"},
           {"a.png", "a"},
           {"target/b.png", "b"}});
    EXPECT_EQ(run({"assets", "scan", "--dry-run", "."}).out, "create a.png.meta\n");
    write({{"rondo.ron", R"((version: 1, ignore: ["/target/"))"}});
    EXPECT_EQ(run({"assets", "scan", "."}).status, 1);
    EXPECT_FALSE(std::filesystem::exists(folder / "target/b.png.meta"));
}

TEST_F(FolderSettings, AMisspeltFieldIsAWarningWithItsPlace) {
    write({{"rondo.ron", "(version: 1, format: (widht: 80))"}});
    const Outcome outcome = run({"check", "."});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.err.starts_with("rondo.ron:1:23: warning: ")) << outcome;
    EXPECT_NE(outcome.err.find("did you mean `width`?"), std::string::npos) << outcome;
    write({{"rondo.ron", "(version: 1, exclude: [])"}});
    EXPECT_NE(run({"check", "."}).err.find("did you mean `ignore`?"), std::string::npos);
}

TEST_F(FolderSettings, FmtWritesNothingOutsideItsFolderThoughCheckReadsThere) {
    write({{"game/a.ron", "[1,2]"}, {"outside/lib.ron", "[1,2]"}, {"outside/bad.ron", "["}});
    std::filesystem::create_symlink("../outside", folder / "game/vendor");
    std::filesystem::create_symlink("../outside/lib.ron", folder / "game/lib.ron");
    const Outcome outcome = run({"fmt", "game"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("game/vendor: warning: "), std::string::npos) << outcome;
    EXPECT_EQ(text("game/a.ron") + text("outside/lib.ron"), "[1, 2]\n[1,2]");
    EXPECT_EQ(run({"check", "game"}).status, 1);
}

TEST_F(FolderSettings, SyntaxOnlyLeavesOutTheChecksOfScenes) {
    write(
        {{"a.level", R"((version: 1, pieces: [(id: "not an ID")]))"}, {"b.level", "(a: 1 b: 2)"}});
    EXPECT_EQ(run({"check", "a.level"}).status, 1);
    EXPECT_EQ(run({"check", "--syntax-only", "a.level"}), Outcome{});
    EXPECT_EQ(run({"check", "--syntax-only", "b.level"}).status, 1);
}

}  // namespace
}  // namespace rondo::test
