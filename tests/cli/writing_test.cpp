// The commands fmt, to-json and from-json.
#include <chrono>
#include <filesystem>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

std::string ascii_as_utf16(std::string_view text) {
    std::string bytes = "\xFF\xFE";
    for (const char c : text) bytes += {c, '\0'};
    return bytes;
}

TEST(FmtCommand, FormatsAFolderInPlaceAndLeavesBrokenFilesAlone) {
    const TempFolder folder;
    write_file(folder / "a.ron", "(a:1 b:2)");
    write_file(folder / "sub/b.level", "(\r\na:1) // c");
    write_file(folder / "notes.txt", "[ 1 ]");
    const Outcome outcome = run_rondo({"fmt", folder.path()});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("a.ron:1:6: error"), std::string::npos) << outcome;
    EXPECT_EQ(read_file(folder / "a.ron"), "(a:1 b:2)");
    EXPECT_EQ(read_file(folder / "sub/b.level"), "(\r\n    a: 1,\r\n) // c\r\n");
    EXPECT_EQ(read_file(folder / "notes.txt"), "[ 1 ]");
}

TEST(FmtCommand, CheckNamesWhatWouldChangeAndWritesNothing) {
    const TempFolder folder;
    write_file(folder / "a.ron", "[ 1 ]");
    write_file(folder / "b.ron", "[1]\n");
    EXPECT_EQ(run_rondo({"fmt", "--check", "a.ron", "b.ron"}, {.folder = folder.path()}),
              (Outcome{1, "a.ron is not formatted\n", ""}));
    EXPECT_EQ(read_file(folder / "a.ron"), "[ 1 ]");
    EXPECT_EQ(run_rondo({"fmt", "--check", folder / "b.ron"}), Outcome{});
}

TEST(FmtCommand, AFormattedFileIsNotTouched) {
    const TempFolder folder;
    const std::string path = folder / "a.ron";
    write_file(path, "[1]\n");
    const auto earlier = std::filesystem::last_write_time(path) - std::chrono::hours(1);
    std::filesystem::last_write_time(path, earlier);
    EXPECT_EQ(run_rondo({"fmt", path}), Outcome{});
    EXPECT_TRUE(std::filesystem::last_write_time(path) == earlier);
}

TEST(FmtCommand, Utf16IsSavedAsItCame) {
    const TempFolder folder;
    write_file(folder / "a.ron", ascii_as_utf16("(a:1)\r\n"));
    EXPECT_EQ(run_rondo({"fmt", folder / "a.ron"}), Outcome{});
    EXPECT_EQ(read_file(folder / "a.ron"), ascii_as_utf16("(a: 1)\r\n"));
}

TEST(FmtCommand, StdinGoesToStdoutInTheStyleAskedFor) {
    const RunOptions input{.input = "(a: 1, b: 2)\n"};
    EXPECT_EQ(run_rondo({"fmt", "-"}, input).out, input.input);
    EXPECT_EQ(run_rondo({"fmt", "--compact", "-"}, input).out, "(a:1,b:2)\n");
    EXPECT_EQ(run_rondo({"fmt", "--width", "8", "--indent", "2", "-"}, input).out,
              "(\n  a: 1,\n  b: 2,\n)\n");
    EXPECT_EQ(run_rondo({"fmt", "--width", "8", "--tabs", "-"}, input).out,
              "(\n\ta: 1,\n\tb: 2,\n)\n");
    EXPECT_EQ(run_rondo({"fmt", "--indent", "17", "-"}).status, 2);
}

TEST(ToJsonCommand, PrintsJson) {
    EXPECT_EQ(run_rondo({"to-json", "-"}, {.input = ascii_as_utf16("(a: Up)")}),
              (Outcome{0, "{\n  \"a\": \"Up\"\n}\n", ""}));
}

TEST(ToJsonCommand, KeepsDuplicatesAndWarnsOfThem) {
    const Outcome outcome = run_rondo({"to-json", "--compact", "-"}, {.input = "(a: 1, a: 2)"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "{\"a\":1,\"a\":2}\n");
    EXPECT_NE(outcome.err.find("warning"), std::string::npos) << outcome;
}

TEST(ToJsonCommand, WarnsOfKeysThatDifferOnlyInRon) {
    const Outcome same = run_rondo({"to-json", "-"}, {.input = R"([{Up: 1, "Up": 2}])"});
    EXPECT_TRUE(same.err.starts_with("<stdin>:1:10: warning: in JSON, this key")) << same;
    EXPECT_EQ(run_rondo({"to-json", "-"}, {.input = R"([{Up: 1, "": 2}, {"Up": 3}])"}).err, "");
}

TEST(FromJsonCommand, PrintsRon) {
    const RunOptions input{.input = ascii_as_utf16("{\"a\": [1, null]}")};
    EXPECT_EQ(run_rondo({"from-json", "-"}, input), (Outcome{0, "(a: [1, None])\n", ""}));
    EXPECT_EQ(run_rondo({"from-json", "--maps", "--compact", "-"}, input).out,
              "{\"a\":[1,None]}\n");
}

TEST(WritingCommands, BadInputIsStatus1AndAMissingFileIs2) {
    const TempFolder folder;
    for (const char* command : {"fmt", "to-json", "from-json"}) {
        const Outcome outcome = run_rondo({command, "-"}, {.input = "[1,\n2 3]"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_EQ(outcome.out, "");
        EXPECT_TRUE(outcome.err.starts_with("<stdin>:2:3: error: ")) << outcome;
        EXPECT_EQ(run_rondo({command, folder / "absent"}).status, 2);
    }
}

}  // namespace
}  // namespace rondo::test
