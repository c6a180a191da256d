// Two branches of the example project, in a real Git repository.
#include <gtest/gtest.h>

#include <filesystem>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

class TwoBranches : public testing::Test {
protected:
    TwoBranches() {
        std::filesystem::copy(source_path("examples/platformer"), folder.path(),
                              std::filesystem::copy_options::recursive);
        write_file(folder / ".gitattributes", "*.level merge=rondo\n*.mold merge=rondo\n");
        must({"git", "init", "--initial-branch=main"});
        commit();
    }

    // Without the user's settings, or the repository of a hook that runs the tests.
    Outcome run(std::vector<std::string> command) {
        command.insert(command.begin(),
                       {"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE",
                        "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
                        "GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.invalid",
                        "GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.invalid"});
        return run_program(command, {.folder = folder.path()});
    }

    std::string must(const std::vector<std::string>& command) {
        const Outcome outcome = run(command);
        EXPECT_EQ(outcome.status, 0) << command[1] << ": " << outcome;
        return outcome.out;
    }

    void commit() {
        must({"git", "add", "--all"});
        must({"git", "commit", "--message=Change the project"});
    }

    void replace_in_cave(std::string_view from, std::string_view to) {
        std::string text = read_file(cave);
        const std::size_t at = text.rfind(from);
        ASSERT_NE(at, std::string::npos) << from;
        write_file(cave, text.replace(at, from.size(), to));
    }

    void add_piece(const std::string& line) { replace_in_cave("    ],\n", line + "    ],\n"); }

    void install_driver() {
        must({"git", "config", "merge.rondo.driver",
              "'" + rondo_path() + "' merge --name=%P %O %A %B"});
    }

    TempFolder folder;
    std::string cave = folder / "levels/cave.level";
};

TEST_F(TwoBranches, TheDriverMergesWhatGitCannotAndTheProjectChecks) {
    const std::string lamp = "        (id: \"f1\", parent: \"1\", type: \"group\"), // A lamp.\n";
    const std::string ledge = "        (id: \"f2\", parent: \"10\", type: \"group\"),\n";
    must({"git", "switch", "--create", "tidy"});
    std::filesystem::create_directory(folder / "art");
    must({"git", "mv", "sprites/ground.png", "sprites/ground.png.meta", "sprites/door.png",
          "molds/room.mold", "art"});
    must({rondo_path(), "assets", "scan", "."});
    add_piece(lamp);
    commit();

    must({"git", "switch", "main"});
    replace_in_cave("[\"solid\"]", "[\"solid\", \"wet\"]");
    replace_in_cave("\"Room 2\"", "\"Hall\"");
    add_piece(ledge);
    commit();

    EXPECT_EQ(run({"git", "merge", "--no-edit", "tidy"}).status, 1);
    EXPECT_NE(read_file(cave).find("<<<<<<<"), std::string::npos);
    must({"git", "merge", "--abort"});

    install_driver();
    must({"git", "merge", "--no-edit", "tidy"});
    must({rondo_path(), "check", "--strict", "."});
    const std::string merged = read_file(cave);
    for (const std::string& part :
         std::vector<std::string>{"art/ground.png", "art/door.png", "art/room.mold", "\"wet\"",
                                  "\"Hall\"", ledge + lamp}) {
        EXPECT_NE(merged.find(part), std::string::npos) << part << " is not in\n" << merged;
    }
}

TEST_F(TwoBranches, ARealConflictStopsGitWithMarkersInTheFile) {
    install_driver();
    must({"git", "switch", "--create", "other"});
    replace_in_cave("\"Room 2\"", "\"Vault\"");
    commit();
    must({"git", "switch", "main"});
    replace_in_cave("\"Room 2\"", "\"Hall\"");
    commit();

    const Outcome outcome = run({"git", "merge", "--no-edit", "other"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("levels/cave.level:"), std::string::npos) << outcome;
    EXPECT_NE(read_file(cave).find("<<<<<<< ours\n            name: \"Hall\",\n=======\n"
                                   "            name: \"Vault\",\n>>>>>>> theirs\n"),
              std::string::npos);
}

// Git merges the two common ancestors first, and hands over the result, markers and all, as the
// base.
TEST_F(TwoBranches, ACrissCrossHistoryKeepsBothSidesEdits) {
    install_driver();
    const auto level = [](const std::string& speed, const std::string& second,
                          const std::string& third) {
        return "(pieces: [\n  (id: \"1\", props: (speed: " + speed +
               ")),\n\n  (id: \"2\", name: \"" + second + "\"),\n\n  (id: \"3\", name: \"" + third +
               "\"),\n])\n";
    };
    const auto commit_cave = [&](const std::string& text) {
        write_file(cave, text);
        commit();
    };
    commit_cave(level("1.0", "a", "b"));
    must({"git", "switch", "--create", "side"});
    commit_cave(level("2.0", "a", "b"));
    must({"git", "switch", "main"});
    commit_cave(level("3.0", "a", "b"));
    must({"git", "tag", "first"});
    EXPECT_EQ(run({"git", "merge", "side"}).status, 1);
    commit_cave(level("2.0", "a", "Ours"));
    must({"git", "switch", "side"});
    EXPECT_EQ(run({"git", "merge", "first"}).status, 1);
    commit_cave(level("2.0", "Theirs", "b"));

    must({"git", "switch", "main"});
    must({"git", "merge", "--no-edit", "side"});
    EXPECT_EQ(read_file(cave), level("2.0", "Theirs", "Ours"));
}

}  // namespace
}  // namespace rondo::test
