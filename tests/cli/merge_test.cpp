#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "rondo/files.h"
#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

std::string bat_level(std::string_view name, std::string_view speed) {
    return "(\n    version: 1,\n    pieces: [\n        (\n            id: \"b1\",\n            "
           "name: \"" +
           std::string(name) + "\",\n            props: (speed: " + std::string(speed) +
           "),\n        ),\n    ],\n)\n";
}

class MergeCommands : public testing::Test {
protected:
    Outcome merge(std::string_view base_text, std::string_view our_text,
                  std::string_view their_text, const RunOptions& options = {}) {
        write_file(base, base_text);
        write_file(ours, our_text);
        write_file(theirs, their_text);
        return run_rondo({"merge", "--name=" + name, base, ours, theirs}, options);
    }

    std::string name = "cave.level";
    const std::string original = bat_level("Bat", "1.0");
    TempFolder folder;
    std::string base = folder / "base";
    std::string ours = folder / "ours";
    std::string theirs = folder / "theirs";
};

TEST_F(MergeCommands, DiffExitsWithOneIfTheFilesDiffer) {
    write_file(base, original);
    EXPECT_EQ(run_rondo({"diff", base, "-"}, {.input = bat_level("Bat", " 1.00")}), Outcome{});
    EXPECT_EQ(run_rondo({"diff", base, "-"}, {.input = bat_level("Bat", "2.0")}),
              (Outcome{1, "changed \"Bat\" 00000000000000b1 props.speed: 1.0 -> 2.0\n", ""}));
    EXPECT_EQ(run_rondo({"diff", base, theirs}).status, 2);
}

TEST_F(MergeCommands, ACleanMergeIsWrittenIntoOurs) {
    EXPECT_EQ(merge(original, bat_level("Owl", "1.0"), bat_level("Bat", "2.0")), Outcome{});
    EXPECT_EQ(read_file(ours), bat_level("Owl", "2.0"));
    EXPECT_EQ(merge("", original, original), Outcome{});
    EXPECT_EQ(read_file(ours), original);
}

TEST_F(MergeCommands, AConflictIsWrittenWithMarkersAndReported) {
    const Outcome outcome = merge(original, bat_level("Owl", "1.0"), bat_level("Moth", "2.0"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(outcome.err.starts_with("cave.level:6:1: error: `name` of ")) << outcome;
    EXPECT_NE(read_file(ours).find(">>>>>>> theirs\n            props: (speed: 2.0)"),
              std::string::npos);
}

TEST_F(MergeCommands, AnyRonIsMergedAndTheFlagsShapeItsConflicts) {
    const auto merged = [&](std::vector<std::string> flags, int status) {
        write_file(base, "(a: 0, b: 0)\n");
        write_file(ours, "(a: 1, b: 0)\n");
        write_file(theirs, "(a: 2, b: 3)\n");
        flags.insert(flags.begin(), {"merge", base, ours, theirs});
        EXPECT_EQ(run_rondo(flags).status, status);
        return read_file(ours);
    };
    EXPECT_EQ(merged({"--ours"}, 0), "(a: 1, b: 3)\n");
    EXPECT_EQ(merged({"--theirs"}, 0), "(a: 2, b: 3)\n");
    EXPECT_EQ(merged({"--diff3", "--marker-size", "2", "--our-label", "main", "--base-label", "%S",
                      "--their-label", ""},
                     1),
              "(\n<< main\n    a: 1,\n|| base\n    a: 0,\n==\n    a: 2,\n>> theirs\n    b: 3)\n");
    EXPECT_EQ(merged({"--ours", "--theirs"}, 2), "(a: 1, b: 0)\n");
    EXPECT_EQ(merged({"--marker-size", "0"}, 2), "(a: 1, b: 0)\n");
}

TEST_F(MergeCommands, DiffPrintsAnObjectForEachDifference) {
    write_file(base, "(a: [x, y], b: \"\x1B\")");
    EXPECT_EQ(
        run_rondo({"diff", "--format", "json", base, "-"}, {.input = "(a: [y, x])"}),
        (Outcome{
            1,
            R"({"type":"removed","path_before":"b","path_after":null,"before":"\"\u001b\"","after":null})"
            "\n"
            R"({"type":"moved","path_before":"a[1]","path_after":"a[0]","before":"y","after":"y"})"
            "\n",
            ""}));
    write_file(base, original);
    EXPECT_EQ(run_rondo({"diff", "--format=json", base, "-"}, {.input = bat_level("Bat", "2")}).out,
              R"({"type":"changed","path_before":"props.speed","path_after":"props.speed",)"
              R"("before":"1.0","after":"2","piece":"00000000000000b1","name":"Bat"})"
              "\n");
}

TEST_F(MergeCommands, WithoutANameABadInputLeavesOursUntouched) {
    const std::string mine = bat_level("Owl", "1.0");
    write_file(base, original);
    write_file(ours, mine);
    for (const char* bad : {"(pieces: [", "", "(version: 3, pieces: [])", "(volume: 3)"}) {
        write_file(theirs, bad);
        const Outcome outcome = run_rondo({"merge", base, ours, theirs});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(outcome.err.starts_with(theirs + ':')) << outcome;
        EXPECT_EQ(read_file(ours), mine);
    }
}

// The two numbers are far enough from each other for Git.
std::string spaced_text(std::string_view start, int first, int second) {
    return std::string(start) + "\n a: " + std::to_string(first) +
           ",\n\n\n b: " + std::to_string(second) + ",\n)\n";
}

std::string between_markers(const std::string& ours, const std::string& theirs) {
    return "<<<<<<< ours\n" + ours + "=======\n" + theirs + ">>>>>>> theirs\n";
}

std::string as_utf16(std::string_view text) {
    return std::string(encode_text(text, Encoding::utf16_le)->view());
}

TEST_F(MergeCommands, WhatIsNoRonOrABrokenLevelIsMergedByLine) {
    for (const char* start :
         {"(pieces: [,],", "(version: 3, pieces: [],",
          R"((version: 1, pieces: [(id: "1"), (id: 1)],)", R"((pieces: [(id: "1"), (id: "1")],)",
          "(pieces: [], name: \"\xE9\","}) {
        const Outcome outcome =
            merge(spaced_text(start, 0, 0), spaced_text(start, 1, 0), spaced_text(start, 0, 2));
        EXPECT_EQ(outcome.status, 0) << outcome;
        EXPECT_NE(outcome.err.find("merged by line"), std::string::npos) << outcome;
        EXPECT_EQ(read_file(ours), spaced_text(start, 1, 2));
    }
}

TEST_F(MergeCommands, AConflictOfLinesGetsGitsMarkers) {
    const Outcome outcome =
        merge(spaced_text("(,", 0, 0), spaced_text("(,", 1, 0), spaced_text("(,", 3, 2));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("cave.level:2:1: error: both sides"), std::string::npos) << outcome;
    EXPECT_EQ(read_file(ours),
              "(,\n" + between_markers(" a: 1,\n", " a: 3,\n") + "\n\n b: 2,\n)\n");
}

TEST_F(MergeCommands, Utf16IsMergedByLineLikeAnyOtherText) {
    EXPECT_EQ(merge(as_utf16(spaced_text("(,", 0, 0)), as_utf16(spaced_text("(,", 1, 0)),
                    as_utf16(spaced_text("(,", 0, 2)))
                  .status,
              0);
    EXPECT_EQ(read_file(ours), as_utf16(spaced_text("(,", 1, 2)));
}

TEST_F(MergeCommands, ANameIsNeverACommand) {
    name = "--help $(touch made); `touch made`\n.level";
    const Outcome outcome = merge(spaced_text("(,", 0, 0), spaced_text("(,", 1, 0),
                                  spaced_text("(,", 0, 2), {.folder = folder.path()});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_FALSE(std::filesystem::exists(folder / "made"));
}

TEST_F(MergeCommands, WithoutGitBothFilesStandWholeBetweenMarkers) {
    const TempFolder scratch;
    const RunOptions no_git{.environment = {"PATH=" + scratch.path(), "TMPDIR=" + scratch.path()}};
    EXPECT_EQ(merge(original, original, "(pieces: [", no_git).status, 1);
    EXPECT_EQ(read_file(ours), between_markers(original, "(pieces: [\n"));
    EXPECT_EQ(merge("", "a\r\n", "b", no_git).status, 1);
    EXPECT_EQ(read_file(ours), "<<<<<<< ours\r\na\r\n=======\r\nb\r\n>>>>>>> theirs\r\n");
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

TEST_F(MergeCommands, WhatGitRefusesOrIsNoTextStandsWholeBetweenMarkers) {
    // Binary, half of a UTF-16 unit, and a lone surrogate.
    for (const std::string& bad : {std::string("a\0b", 3), std::string("\xFF\xFE("),
                                   std::string("\xFF\xFE\x01\xD8\x41\x41")}) {
        EXPECT_EQ(merge(original, original, bad).status, 1);
        EXPECT_EQ(read_file(ours), between_markers(original, bad + '\n'));
        EXPECT_EQ(merge(original, bad, original).status, 1);
        EXPECT_EQ(read_file(ours), between_markers(bad + '\n', original));
    }
    // Latin-1 cannot be written into a file in UTF-16.
    EXPECT_EQ(merge("a\n", as_utf16("a\n"), "\xE9\n").status, 1);
    EXPECT_EQ(read_file(ours), between_markers(as_utf16("a\n") + '\n', "\xE9\n"));
}

TEST_F(MergeCommands, AValueThatANewHeaderWouldMisreadIsNotMergedByLine) {
    const std::string mine = "#![enable(unwrap_newtypes)]\n" + original;
    const std::string other = bat_level("Bat", "Metres(2.0)");
    EXPECT_EQ(merge(original, mine, other).status, 1);
    EXPECT_EQ(read_file(ours), between_markers(mine, other));
}

TEST_F(MergeCommands, AResultThatCannotBeWrittenStillLeavesAMarker) {
    const std::string mine = bat_level("Owl", "1.0");
    const std::string other = bat_level("Bat", '"' + std::string(5000, 'x') + '"');
    write_file(base, original);
    write_file(ours, mine);
    write_file(theirs, other);
    const Outcome outcome = run_program({"sh", "-c", R"(ulimit -f 2 && exec "$@")", "sh",
                                         rondo_path(), "merge", "--name=a", base, ours, theirs});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_NE(outcome.err.find("git checkout --merge"), std::string::npos) << outcome;
    EXPECT_TRUE(
        read_file(ours).starts_with(mine + "\n<<<<<<< ours\n=======\n" + other.substr(0, 500)));
}

TEST_F(MergeCommands, LackOfMemoryNeverDropsTheirChange) {
    const auto run_within = [&](int kilobytes, const std::vector<std::string>& arguments) {
        std::vector<std::string> command{"sh", "-c", R"(ulimit -v "$0" && exec "$@")",
                                         std::to_string(kilobytes), rondo_path()};
        command.insert(command.end(), arguments.begin(), arguments.end());
        return run_program(command);
    };
    int least = 4000;
    while (least < 100'000 && run_within(least, {"--version"}).status != 0) least += 2000;
    if (least >= 100'000) GTEST_SKIP() << "a sanitizer needs more address space";

    std::string start = "(pieces: [], c: [";
    for (int i = 0; i < 1'000'000; ++i) start += "0,";
    start += "],";
    const std::string mine = spaced_text(start, 1, 0);
    const std::string other = spaced_text(start, 0, 2);
    std::set<bool> outcomes;
    for (const int spare : {2000, 6000, 10'000, 16'000, 30'000, 50'000}) {
        write_file(base, spaced_text(start, 0, 0));
        write_file(ours, mine);
        write_file(theirs, other);
        const bool is_clean =
            run_within(least + spare, {"merge", "--name=a", base, ours, theirs}).status == 0;
        outcomes.insert(is_clean);
        EXPECT_TRUE(read_file(ours) ==
                    (is_clean ? spaced_text(start, 1, 2) : between_markers(mine, other)))
            << spare;
    }
    EXPECT_EQ(outcomes.size(), 2U);
}

}  // namespace
}  // namespace rondo::test
