#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

Outcome run_in_platformer(const std::vector<std::string>& arguments, const char* below = "") {
    return run_rondo(arguments, {.folder = (source_path("examples/platformer") / below).string()});
}

std::size_t occurrences(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

TEST(SceneCommands, TheExampleProjectHasNoWarnings) {
    EXPECT_EQ(run_in_platformer({"check", "--strict", "."}), Outcome{});
}

TEST(SceneCommands, TreeFindsTheProjectAboveTheWorkingFolder) {
    EXPECT_EQ(run_in_platformer({"tree", "fire_bat.mold"}, "molds"),
              (Outcome{0,
                       "Fire bat (enemy, molds/bat.mold) 2\n"
                       "├── Wings (sprite) f1\n"
                       "└── Flame (sprite) f2\n"}));
}

TEST(SceneCommands, TreeReadsStdinAndKeepsNamesFromTheTerminal) {
    const Outcome outcome =
        run_rondo({"tree", "-"},
                  {.input = R"((version: 1, pieces: [(id: "1", type: "t", name: "\u{1b}[2J")]))"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(outcome.out.ends_with("[2J (t) 1\n"));
    EXPECT_EQ(outcome.out.find('\x1b'), std::string::npos);
}

TEST(SceneCommands, ResolvePrintsALevelThatResolvesToItself) {
    const Outcome flat = run_in_platformer({"resolve", "levels/cave.level"});
    EXPECT_EQ(occurrences(flat.out, " type: "), 25U);
    EXPECT_EQ(occurrences(flat.out, "mold"), 0U);
    EXPECT_EQ(run_rondo({"resolve", "-"},
                        {.input = flat.out, .folder = source_path("examples/platformer").string()}),
              flat);
}

TEST(SceneCommands, RefsTakesAFileFromAnyFolder) {
    const Outcome from_root = run_in_platformer({"refs", "molds/fire_bat.mold"});
    EXPECT_EQ(occurrences(from_root.out, "molds/room.mold:"), 1U) << from_root;
    EXPECT_EQ(occurrences(run_in_platformer({"refs", "fire_bat.mold"}, "molds").out,
                          ": asset in the piece b2\n"),
              1U);
    EXPECT_EQ(run_in_platformer({"refs", "nothing"}), (Outcome{1, "", "nothing uses `nothing`\n"}));
    EXPECT_EQ(run_in_platformer({"refs", "speed", "--project", "nowhere"}).status, 2);
}

TEST(SceneCommands, RenamingThereAndBackKeepsWhatTheLevelMeans) {
    const TempFolder folder;
    std::filesystem::copy(source_path("examples/platformer"), folder.path(),
                          std::filesystem::copy_options::recursive);
    const auto run = [&](const std::vector<std::string>& arguments) {
        return run_rondo(arguments, {.folder = folder.path()});
    };
    const std::string level = read_file(folder / "levels/cave.level");
    const Outcome planned = run({"rename", "property", "speed", "pace", "--dry-run"});
    EXPECT_EQ(read_file(folder / "levels/cave.level"), level);
    EXPECT_EQ(run({"rename", "property", "speed", "pace"}).out, planned.out);
    EXPECT_EQ(run({"rename", "type", "enemy", "foe"}).status, 0);
    EXPECT_EQ(run({"check", "--strict", "."}), Outcome{});
    EXPECT_TRUE(
        run({"explain", "levels/cave.level", "a3/b2", "pace"}).out.starts_with("pace = 3.0"));
    EXPECT_EQ(run({"rename", "property", "pace", "speed"}).out, planned.out);
    EXPECT_EQ(read_file(folder / "levels/cave.level"), level);
}

TEST(SceneCommands, ExplainListsEveryLayerWithItsFileAndLine) {
    EXPECT_EQ(run_in_platformer({"explain", "levels/cave.level", "a3/b2", "speed"}),
              (Outcome{0,
                       "speed = 3.0\n"
                       "  project.ron:9: 1.0\n"
                       "  molds/bat.mold:11: 1.5\n"
                       "  molds/fire_bat.mold:12: 2.0\n"
                       "  molds/room.mold:22: 2.5\n"
                       "  levels/cave.level:54: 3.0 (in force)\n"}));
    const Outcome misspelt = run_in_platformer({"explain", "levels/cave.level", "a3/b2", "sped"});
    EXPECT_EQ(misspelt.status, 1);
    EXPECT_EQ(occurrences(misspelt.err, "did you mean `speed`?"), 1U);
    EXPECT_EQ(run_in_platformer({"explain", "levels/cave.level", "a3/b9", "speed"}).status, 1);
    EXPECT_EQ(run_in_platformer({"explain", "levels/cave.level", "Boss", "speed"}).status, 2);
}

TEST(SceneCommands, ExplainTakesAPathAndListsPatches) {
    EXPECT_EQ(run_in_platformer({"explain", "levels/cave.level", "a3/b2", "ai.sight"}),
              (Outcome{0,
                       "ai.sight = (range: 160.0, angle: 90.0)\n"
                       "  project.ron:16: (range: 96.0, angle: 90.0) (in force)\n"
                       "  molds/fire_bat.mold:16: set ai.sight.range: 160.0 (in force)\n"}));
    const Outcome misspelt =
        run_in_platformer({"explain", "levels/cave.level", "a3/b2", "ai.sihgt"});
    EXPECT_EQ(occurrences(misspelt.err, "did you mean `sight`?"), 1U);
    EXPECT_EQ(run_in_platformer({"explain", "levels/cave.level", "a3/b2", "ai["}).status, 1);
}

TEST(SceneCommands, CheckReportsAllProblemsAndThoseOfASharedMoldOnce) {
    const TempFolder folder;
    const std::string copy = R"((id: "1", mold: (path: "m.mold")),)";
    write_file(folder / "project.ron", R"((version: 1, types: {"t": (speed: 1.0, image: None)}))");
    write_file(folder / "m.mold",
               R"((version: 1, pieces: [(id: "1", type: "t", props: (sped: 2))]))");
    write_file(folder / "a.level", "(version: 1, pieces: [" + copy + copy + "])");
    write_file(folder / "b.level", "(version: 1, pieces: [" + copy + R"((id: "2", type: "t",
        props: (image: (id: "", path: "gone.png")))]))");
    for (const std::vector<std::string>& arguments :
         {std::vector<std::string>{"check", "."}, {"check", "a.level", "b.level"}}) {
        const Outcome outcome = run_rondo(arguments, {.folder = folder.path()});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(occurrences(outcome.err, "did you mean `speed`?"), 1U) << outcome;
        EXPECT_EQ(occurrences(outcome.err, "already taken"), 1U) << outcome;
        EXPECT_EQ(occurrences(outcome.err, "b.level:2:"), 1U) << outcome;
    }
}

TEST(SceneCommands, CheckReportsTheProjectsWarningOnceForAllItsLevels) {
    const TempFolder folder;
    write_file(folder / "project.ron", R"((version: 1, types: {"t": ()}, tpyes: {}))");
    for (const char* level : {"a.level", "b.level"}) {
        write_file(folder / level, R"((version: 1, pieces: [(id: "1", type: "t")]))");
    }
    for (const std::vector<std::string>& arguments :
         {std::vector<std::string>{"check", "."}, {"check", "a.level", "b.level"}}) {
        const Outcome outcome = run_rondo(arguments, {.folder = folder.path()});
        EXPECT_EQ(occurrences(outcome.err, "project.ron:1:"), 1U) << outcome;
    }
}

TEST(SceneCommands, CheckWarnsOfAPieceThatAMergeLeftUnderARemovedOne) {
    const TempFolder folder;
    write_file(folder / "tree.mold", R"((version: 1, pieces: [(id: "1", type: "trunk"),
        (id: "b", parent: "1", type: "branch"), (id: "c", parent: "b", type: "twig")]))");
    const auto level = [](const std::string& overrides, const std::string& more) {
        return "(version: 1, pieces: [\n(id: \"7\", mold: (path: \"tree.mold\")" + overrides +
               "),\n" + more + "])\n";
    };
    write_file(folder / "base.level", level("", ""));
    write_file(folder / "ours.level", level("", "(id: \"9\", parent: \"7/c\", type: \"nest\"),\n"));
    write_file(folder / "theirs.level", level(R"(, overrides: {"b": (removed: true)})", ""));
    const auto run = [&](const std::vector<std::string>& arguments) {
        return run_rondo(arguments, {.folder = folder.path()});
    };
    ASSERT_EQ(run({"merge", "base.level", "ours.level", "theirs.level"}).status, 0);
    const Outcome outcome = run({"check", "--strict", "ours.level"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(occurrences(outcome.err, "the parent `7/c` has been removed"), 1U) << outcome;
}

}  // namespace
}  // namespace rondo::test
