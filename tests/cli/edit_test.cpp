#include <gtest/gtest.h>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

class EditCommands : public testing::Test {
protected:
    EditCommands() { write_file(file, original); }

    const std::string original =
        "\xEF\xBB\xBF// Settings\r\n(\r\n\ttitle: \"A \\\"cave\\\"\", // shown\r\n\tsize: (1280, "
        "720)\r\n)";
    TempFolder folder;
    std::string file = folder / "settings.ron";
};

TEST_F(EditCommands, GetPrintsAValueAsWrittenOrRaw) {
    EXPECT_EQ(run_rondo({"get", file, "size[1]"}), (Outcome{0, "720\n", ""}));
    EXPECT_EQ(run_rondo({"get", file, "title"}).out, "\"A \\\"cave\\\"\"\n");
    EXPECT_EQ(run_rondo({"get", "--raw", file, "title"}).out, "A \"cave\"\n");
}

TEST_F(EditCommands, SetAndRemoveChangeOnlyTheirBytes) {
    EXPECT_EQ(run_rondo({"set", file, "size[0]", "-5"}), Outcome{});
    EXPECT_EQ(run_rondo({"set", "--string", file, "note", "a\", b: 1"}), Outcome{});
    EXPECT_EQ(run_rondo({"remove", file, "title"}), Outcome{});
    EXPECT_EQ(read_file(file),
              "\xEF\xBB\xBF// Settings\r\n(\r\n\tsize: (-5, 720),\r\n\tnote: \"a\\\", b: 1\"\r\n)");
}

TEST_F(EditCommands, StdinGoesToStdout) {
    EXPECT_EQ(run_rondo({"set", "-", "a", "1"}, {.input = "(a: 1)"}), (Outcome{0, "(a: 1)", ""}));
    EXPECT_EQ(run_rondo({"remove", "-", "[0]"}, {.input = "[1, 2]"}), (Outcome{0, "[2]", ""}));
}

TEST_F(EditCommands, Utf16IsSavedAsItCame) {
    write_file(file, std::string("\xFF\xFE[\0"
                                 "1\0]\0",
                                 8));
    EXPECT_EQ(run_rondo({"set", file, "[0]", "2"}), Outcome{});
    EXPECT_EQ(read_file(file), std::string("\xFF\xFE[\0"
                                           "2\0]\0",
                                           8));
}

TEST_F(EditCommands, ABadQueryOrValueLeavesTheFileAsItWas) {
    const std::vector<std::string> commands[] = {
        {"set", file, "size[", "1"},      {"set", file, "size[2]", "1"}, {"set", file, "a.b", "1"},
        {"set", file, "size", "1, b: 2"}, {"remove", file, "nothing"},   {"remove", file, "."},
        {"get", file, "titel"},           {"set", file, "size[]", "1"}};
    for (const std::vector<std::string>& command : commands) {
        const Outcome outcome = run_rondo(command);
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_NE(outcome.err.find("error: "), std::string::npos) << outcome;
        EXPECT_EQ(read_file(file), original);
    }
    EXPECT_EQ(run_rondo({"get", folder / "absent.ron", "a"}).status, 2);
}

TEST_F(EditCommands, AStringGoesInsideTheSomeThatItReplaces) {
    EXPECT_EQ(run_rondo({"set", "--string", "-", "a", "y"}, {.input = "(a: Some(\"x\"))"}),
              (Outcome{0, "(a: Some(\"y\"))", ""}));
}

TEST_F(EditCommands, AnAppendedItemIsComparedWithTheLastOne) {
    EXPECT_EQ(run_rondo({"set", "-", "tags[]", "\"b\""}, {.input = "(tags: [\"a\"])"}),
              (Outcome{0, "(tags: [\"a\", \"b\"])", ""}));
    EXPECT_EQ(run_rondo({"set", "--string", "-", "[]", "b"}, {.input = "[Some(\"a\")]"}),
              (Outcome{0, "[Some(\"a\"), Some(\"b\")]", ""}));
    const Outcome outcome = run_rondo({"set", "-", "[]", "b"}, {.input = "[\"a\"]"});
    EXPECT_NE(outcome.err.find("the last item is a string"), std::string::npos) << outcome;
}

TEST_F(EditCommands, DroppingASomeIsAWarningUnlessItIsImplicit) {
    const Outcome outcome = run_rondo({"set", "-", "a", "4"}, {.input = "(a: Some(3))"});
    EXPECT_EQ(outcome.out, "(a: 4)");
    EXPECT_NE(outcome.err.find("warning: the old value is a `Some`"), std::string::npos) << outcome;
    for (const char* value : {"None", "Some(4)"}) {
        EXPECT_EQ(run_rondo({"set", "-", "a", value}, {.input = "(a: Some(3))"}).err, "");
    }
    EXPECT_EQ(run_rondo({"set", "-", ".", "4"}, {.input = "#![enable(implicit_some)] Some(3)"}).err,
              "");
}

TEST_F(EditCommands, QuotesThatTheShellTookAreAWarning) {
    const Outcome outcome = run_rondo({"set", "--strict", file, "title", "Cave"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("--string"), std::string::npos) << outcome;
    EXPECT_EQ(read_file(file), original);
}

}  // namespace
}  // namespace rondo::test
