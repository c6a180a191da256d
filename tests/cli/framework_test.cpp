// The rules that every command shares, mostly seen through `check`.
#include <sstream>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

std::size_t occurrences_in(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

// A map whose key comes again `count` times.
std::string with_duplicates(int count) {
    std::string text = "{\n";
    for (int i = 0; i <= count; ++i) text += "1: 0,\n";
    return text + "}";
}

// The words of each command in the overview.
std::vector<std::vector<std::string>> listed_commands() {
    std::istringstream lines(run_rondo({"--help"}).out);
    std::vector<std::vector<std::string>> commands;
    std::string line;
    while (std::getline(lines, line) && line != "Commands:") continue;
    while (std::getline(lines, line) && !line.empty()) {
        std::istringstream words(line.substr(0, line.find("  ", 2)));
        std::vector<std::string>& command = commands.emplace_back();
        for (std::string word; words >> word;) command.push_back(word);
    }
    return commands;
}

TEST(Usage, EveryCommandHasHelpWithAnExampleAndARowInTheManual) {
    const std::string manual = read_file(source_path("docs/command.md"));
    const auto commands = listed_commands();
    EXPECT_GE(commands.size(), 3U);
    for (std::vector<std::string> words : commands) {
        const std::string name = words.size() == 1 ? words[0] : words[0] + " " + words[1];
        words.emplace_back("--help");
        const Outcome help = run_rondo(words);
        EXPECT_EQ(help.status, 0) << help;
        EXPECT_EQ(help.err, "");
        const std::size_t example = help.out.find("Example:\n");
        EXPECT_NE(help.out.find("rondo " + name, example), std::string::npos) << help;
        EXPECT_TRUE(manual.find("| `" + name + " ") != std::string::npos ||
                    manual.find("| `" + name + "` |") != std::string::npos)
            << name;
    }
}

TEST(Usage, HelpAndTheVersionGoToStdout) {
    EXPECT_EQ(run_rondo({"help", "save", "map"}), run_rondo({"save", "map", "-h"}));
    const Outcome group = run_rondo({"save", "--help"});
    EXPECT_EQ(occurrences_in(group.out, "\n  save init "), 1U) << group;
    EXPECT_EQ(occurrences_in(group.out, "\n  check "), 0U);
    const Outcome version = run_rondo({"--version"});
    EXPECT_TRUE(version.status == 0 && version.out.starts_with("rondo ")) << version;
}

TEST(Usage, AMistakeIsNamedOnStderrWithStatus2) {
    const std::pair<std::vector<std::string>, std::string_view> mistakes[] = {
        {{}, "expected a command"},
        {{"save"}, "expected a command"},
        {{"chek"}, "did you mean `check`"},
        {{"save", "innit"}, "did you mean `init`"},
        {{"--strict", "check"}, "expected a command before `--strict`"},
        {{"check"}, "PATH is required"},
        {{"check", "--stirct", "-"}, "unknown option `--stirct`"},
        {{"check", "-", "--jobs", "-1"}, "takes a whole number from 0 up, not `-1`"},
        {{"check", "-", "--jobs"}, "--jobs"},
        {{"check", "--format=xml", "-"}, "takes text or json, not `xml`"},
        {{"save", "map", "a", "b"}, "unexpected argument `b`"},
        {{"save", "init", "a"}, "--output is required"},
        {{"check", ""}, "name is empty"},
        {{"check", "--\x1B[2J"}, "unknown option"},
    };
    for (const auto& [arguments, message] : mistakes) {
        const Outcome outcome = run_rondo(arguments);
        EXPECT_EQ(outcome.status, 2) << outcome;
        EXPECT_EQ(outcome.out, "");
        EXPECT_EQ(occurrences_in(outcome.err, message), 1U) << outcome;
        EXPECT_EQ(occurrences_in(outcome.err, "\x1B"), 0U);
    }
}

TEST(Usage, ValuesReachTheCommandAsTheyWereTyped) {
    const TempFolder folder;
    const std::vector<std::string> names = {"-5", "-.5", "-inf",     "[a,b]", "++",      "check",
                                            "{}", "a b", "\xC3\xA9", "--",    "--strict"};
    std::vector<std::string> arguments = {"check"};
    for (const std::string& name : names) {
        write_file(folder / name, "[");
        if (name == "--") arguments.push_back(name);
        arguments.push_back(name);
    }
    const Outcome outcome = run_rondo(arguments, {.folder = folder.path()});
    EXPECT_EQ(outcome.status, 1) << outcome;
    for (const std::string& name : names) {
        EXPECT_EQ(occurrences_in("\n" + outcome.err, "\n" + name + ":1:2: error"), 1U) << name;
    }
}

TEST(Console, WarningsFailOnlyWhenStrict) {
    const Outcome lenient = run_rondo({"check", "-"}, {.input = with_duplicates(1)});
    EXPECT_EQ(lenient.status, 0);
    EXPECT_TRUE(lenient.err.starts_with("<stdin>:3:1: warning: ")) << lenient;
    EXPECT_EQ(run_rondo({"check", "-", "--strict"}, {.input = with_duplicates(1)}),
              (Outcome{1, "", lenient.err}));
}

TEST(Console, CapsWarningsWithoutHidingAnErrorAndCountsTheRest) {
    const TempFolder folder;
    write_file(folder / "a.ron", with_duplicates(150));
    write_file(folder / "b.ron", with_duplicates(1));
    write_file(folder / "c.ron", "(");
    const Outcome capped = run_rondo({"check", folder.path()});
    EXPECT_EQ(occurrences_in(capped.err, ": warning: "), 100U);
    EXPECT_EQ(occurrences_in(capped.err, ": error: "), 1U);
    EXPECT_EQ(occurrences_in(capped.err, "rondo: 51 more warnings not shown"), 1U) << capped;
    const Outcome two = run_rondo({"check", "--max-diagnostics", "2", folder.path()});
    EXPECT_EQ(occurrences_in(two.err, "149 more warnings"), 1U) << two;
    const Outcome all = run_rondo({"check", "--max-diagnostics=0", folder.path()});
    EXPECT_EQ(occurrences_in(all.err, ": warning: "), 151U);
    EXPECT_EQ(occurrences_in(run_rondo({"check", "--format", "json", folder.path()}).out, "\n"),
              152U);
}

TEST(Console, JsonHasAnObjectOnEachLineOfStdout) {
    const Outcome outcome =
        run_rondo({"check", "--format", "json", "-"}, {.input = "(a: 1,\n a: 2)"});
    EXPECT_EQ(outcome.err, "");
    EXPECT_TRUE(outcome.out.starts_with(
        R"({"file":"<stdin>","line":2,"column":2,"offset":8,"severity":"warning","code":")"))
        << outcome;
    EXPECT_EQ(occurrences_in(outcome.out,
                             R"("notes":[{"file":"<stdin>","line":1,"column":2,"message":")"),
              1U);
}

TEST(Console, JsonStaysJsonWhateverAFileIsNamed) {
    const Outcome outcome = run_rondo({"check", "--format", "json", "a\"\n\xC3\xA9", "b\xFF"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(occurrences_in(outcome.out, "{\"file\":\"a\\\"\\u000a\xC3\xA9\","), 1U) << outcome;
    EXPECT_EQ(occurrences_in(outcome.out, "\n"), 2U);
    EXPECT_EQ(occurrences_in(outcome.out, "\xFF"), 0U);
}

TEST(Console, ColoursOnlyATerminalThatWantsIt) {
    const auto is_coloured = [](bool terminal, const std::string& setting) {
        const RunOptions options{.input = "(", .environment = {setting}, .terminal = terminal};
        const std::string err = run_rondo({"check", "-"}, options).err;
        EXPECT_EQ(occurrences_in(err, "error"), 1U) << err;
        return occurrences_in(err, "\x1B[0m") != 0;
    };
    EXPECT_TRUE(is_coloured(true, "NO_COLOR="));
    EXPECT_FALSE(is_coloured(true, "NO_COLOR=1"));
    EXPECT_FALSE(is_coloured(true, "TERM=dumb"));
    EXPECT_FALSE(is_coloured(false, "NO_COLOR="));
}

TEST(Console, ASlowJobShowsProgressOnlyOnATerminalAndErasesIt) {
    // More than a pipe holds, so that the pause begins only once the command is reading.
    RunOptions options{.input = "1" + std::string(200'000, ' '), .input_pause_ms = 350};
    EXPECT_EQ(run_rondo({"check", "-"}, options), Outcome{});
    options.terminal = true;
    EXPECT_EQ(run_rondo({"check", "-"}, options).err, "Checking 1/1\r\x1B[K");
}

TEST(Console, AFailedWriteToStdoutIsStatus2) {
    if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "no /dev/full";
    const Outcome outcome = run_rondo({"--version"}, {.stdout_path = "/dev/full"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(outcome.err.starts_with("rondo: error: cannot write to stdout: ")) << outcome;
}

}  // namespace
}  // namespace rondo::test
