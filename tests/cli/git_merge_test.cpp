// Two branches of the example project, in a real Git repository.
#include <gtest/gtest.h>

#include <cstdlib>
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
        command.insert(
            command.begin(),
            {"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_INDEX_FILE",
             "PATH=" + search_path, "GIT_CONFIG_GLOBAL=/dev/null", "GIT_CONFIG_NOSYSTEM=1",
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

    // Commits the three versions of `config`, and merges the branches.
    Outcome merge_config(std::string_view base, std::string_view ours, std::string_view theirs) {
        write_file(config, base);
        commit();
        must({"git", "switch", "--create", "other"});
        write_file(config, theirs);
        commit();
        must({"git", "switch", "main"});
        write_file(config, ours);
        commit();
        return run({"git", "merge", "--no-edit", "other"});
    }

    TempFolder folder;
    std::string search_path =
        std::filesystem::path(rondo_path()).parent_path().string() + ':' + std::getenv("PATH");
    std::string config = folder / "a b.ron";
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

TEST_F(TwoBranches, InstallSaysWhatItWroteAndChangesNothingTheSecondTime) {
    const std::string attributes = folder / ".gitattributes";
    write_file(attributes, "*.level merge=rondo\r\nbig/*.ron -merge");
    const Outcome first = run({"sh", "-c", "cd levels && rondo git install"});
    EXPECT_EQ(first.status, 0);
    EXPECT_EQ(first.err, "");
    EXPECT_NE(first.out.find("set merge.rondo.driver = rondo merge"), std::string::npos) << first;
    EXPECT_NE(first.out.find("*.level diff=rondo\n"), std::string::npos) << first;
    const std::string written = read_file(attributes);
    EXPECT_EQ(
        written,
        "*.ron merge=rondo diff=rondo\r\n*.level diff=rondo\r\n*.mold merge=rondo diff=rondo\r\n"
        "*.level merge=rondo\r\nbig/*.ron -merge");
    const std::string settings = read_file(folder / ".git/config");
    EXPECT_EQ(must({"rondo", "git", "install"}), "already installed; nothing was changed\n");
    EXPECT_EQ(read_file(attributes), written);
    EXPECT_EQ(read_file(folder / ".git/config"), settings);

    write_file(attributes, "* merge=union\n");
    EXPECT_NE(run({"rondo", "git", "install"}).err.find("another rule wins"), std::string::npos);
    std::filesystem::remove_all(folder / ".git");
    EXPECT_EQ(run({"rondo", "git", "install"}).status, 2);
}

TEST_F(TwoBranches, TheInstalledDriverFollowsGitsMarkerSizeAndStyle) {
    write_file(folder / ".gitattributes", "*.ron conflict-marker-size=9\n");
    must({"rondo", "git", "install"});
    must({"git", "config", "merge.conflictStyle", "diff3"});
    EXPECT_EQ(merge_config("(a: 0, b: 0)\n", "(a: 1, b: 0)\n", "(a: 2, b: 3)\n").status, 1);
    // Git passes its own labels from version 2.44 on.
    EXPECT_EQ(must({"sed", "s/^\\([<|>]*\\) [^ ].*/\\1/", config}),
              "(\n<<<<<<<<<\n    a: 1,\n|||||||||\n    a: 0,\n=========\n    a: 2,\n>>>>>>>>>\n"
              "    b: 3)\n");
    EXPECT_EQ(read_file(config).find('%'), std::string::npos);
    EXPECT_EQ(must({"git", "diff", "--cached"}), "* Unmerged path a b.ron\n");
}

TEST_F(TwoBranches, TheInstalledDiffShowsValuesAndFallsBackOnLines) {
    must({"rondo", "git", "install"});
    EXPECT_EQ(merge_config("(a: 0, b: 0)\n", "(a: 1, b: 0)\n", "(a: 0, b: 3)\n").status, 0);
    const std::string heading = "diff --rondo a/a b.ron b/a b.ron\n";
    EXPECT_EQ(must({"git", "diff", "HEAD^"}), heading + "changed b: 0 -> 3\n");
    write_file(config, "(a: 1,\t\x1B\n");
    EXPECT_EQ(must({"git", "diff"}), heading + "@@ -1 +1 @@\n-(a: 1, b: 3)\n+(a: 1,\t\\u{1b}\n");
    std::filesystem::remove(config);
    EXPECT_EQ(must({"git", "diff"}), heading + "deleted file\n@@ -1 +0,0 @@\n-(a: 1, b: 3)\n");
    must({"git", "restore", "."});
    must({"git", "mv", "a b.ron", "b.ron"});
    EXPECT_EQ(must({"git", "diff", "HEAD"}),
              "diff --rondo a/a b.ron b/b.ron\n"
              "the data is the same; `git diff --no-ext-diff` shows the text\n");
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
