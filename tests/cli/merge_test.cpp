#include <gtest/gtest.h>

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
                  std::string_view their_text) {
        write_file(base, base_text);
        write_file(ours, our_text);
        write_file(theirs, their_text);
        return run_rondo({"merge", "--name=cave.level", base, ours, theirs});
    }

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

TEST_F(MergeCommands, ABadInputLeavesOursUntouched) {
    const std::string mine = bat_level("Owl", "1.0");
    for (const char* bad : {"(pieces: [", "", "(version: 2, pieces: [])", "(volume: 3)"}) {
        const Outcome outcome = merge(original, mine, bad);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_TRUE(outcome.err.starts_with("cave.level (theirs):")) << outcome;
        EXPECT_EQ(read_file(ours), mine);
    }
    EXPECT_EQ(merge("(", mine, original).status, 1);
    EXPECT_EQ(read_file(ours), mine);
}

}  // namespace
}  // namespace rondo::test
