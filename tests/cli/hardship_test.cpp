// The command beside other writers, and short of streams, memory and threads.
#include <sys/stat.h>

#include <thread>

#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

// In `script`, "$0" is the command.
Outcome run_script(const std::string& script, const TempFolder& folder) {
    return run_program({"sh", "-c", script, rondo_path()}, {.folder = folder.path()});
}

TEST(Hardship, EveryOneOfManyProcessesLandsItsEdit) {
    const TempFolder folder;
    write_file(folder / "s.ron", "(a:0,b:0,c:0,d:0,gone:0)");
    std::vector<std::thread> processes;
    const auto start = [&](const std::vector<std::string>& arguments) {
        processes.emplace_back([&folder, arguments] {
            EXPECT_EQ(run_rondo(arguments, {.folder = folder.path()}), Outcome{});
        });
    };
    for (const char* field : {"a", "b", "c", "d"}) start({"set", "s.ron", field, "1"});
    start({"fmt", "s.ron"});
    start({"remove", "s.ron", "gone"});
    for (std::thread& process : processes) process.join();
    EXPECT_EQ(read_file(folder / "s.ron"), "(a: 1, b: 1, c: 1, d: 1)\n");
}

TEST(Hardship, NoFileReceivesWhatWasMeantForAClosedStream) {
    const TempFolder folder;
    for (int i = 100; i < 140; ++i) {
        write_file(folder / std::to_string(i) + "good.ron", "(a:1)");
        write_file(folder / std::to_string(i) + "z.ron", "(a:1 b:2)");
    }
    EXPECT_EQ(run_script(R"("$0" fmt . 2>&- >&- <&-)", folder).status, 1);
    for (int i = 100; i < 140; ++i) {
        EXPECT_EQ(read_file(folder / std::to_string(i) + "good.ron"), "(a: 1)\n");
    }
    EXPECT_EQ(run_script(R"("$0" get 100good.ron a >&-)", folder).status, 2);
    EXPECT_EQ(run_script(R"("$0" check - <&-)", folder).status, 2);
}

TEST(Hardship, APipeInAProjectIsReportedAndNotWaitedFor) {
    for (const char* name : {"m.mold", "a.png.meta", "project.ron", "rondo.ron", "b.ron"}) {
        const TempFolder folder;
        write_file(folder / "a.png", "a");
        write_file(folder / "a.level",
                   R"((version: 1, pieces: [(id: "1", mold: (path: "m.mold"))]))");
        ASSERT_EQ(::mkfifo((folder / name).c_str(), 0600), 0);
        for (const char* command : {"check .", "fmt .", "assets scan .", "tree a.level"}) {
            const Outcome outcome =
                run_script(std::string(R"(timeout 20 "$0" )") + command, folder);
            EXPECT_LE(outcome.status, 2) << name << ' ' << command;
            if (std::string_view(command).starts_with("tree")) continue;
            EXPECT_NE(outcome.err.find("pipe"), std::string::npos)
                << name << ' ' << command << outcome;
        }
    }
}

TEST(Hardship, JsonDiagnosticsEscapeWhatATerminalWouldObey) {
    const TempFolder folder;
    const std::string name =
        "\xC2\x9B"  // NOLINT(misc-misleading-bidirectional)
        "é"
        "\xE2\x80\xAE"
        "\x7F\"🦇.ron";
    write_file(folder / name, "(");
    const Outcome outcome =
        run_rondo({"check", "--format", "json", name}, {.folder = folder.path()});
    EXPECT_TRUE(outcome.out.starts_with("{\"file\":\"\\u009bé\\u202e\\u007f\\\"🦇.ron\","))
        << outcome;
}

class ShortOfMemory : public ::testing::Test {
protected:
    void SetUp() override {
        if (run_script(R"(ulimit -v 1000000; "$0" --version)", folder).status != 0) {
            GTEST_SKIP() << "a sanitizer needs more address space";
        }
        std::string level = "(version: 1, pieces: [";
        for (int i = 1; i <= 20'000; ++i) {
            level += "(id: \"" + std::to_string(i) +
                     R"(", type: "t", props: (i: (id: "", path: "a.png"))),)";
        }
        for (const char* name : {"a.level", "b.level", "c.level"})
            write_file(folder / name, level + "])");
        write_file(folder / "project.ron", "(version: 1)");
        write_file(folder / "a.png", "a");
    }

    TempFolder folder;
};

TEST_F(ShortOfMemory, TheCommandEndsWithAMessageAndNotASignal) {
    int refusals = 0;
    for (int megabytes = 16; megabytes <= 52; megabytes += 4) {
        const std::string limit = "ulimit -v " + std::to_string(megabytes) + R"(000; "$0" )";
        if (run_script(limit + "--version", folder).status != 0) continue;
        for (const char* command : {"check .", "assets scan --dry-run ."}) {
            const Outcome outcome = run_script(limit + command, folder);
            if (outcome.status == 0) continue;
            EXPECT_EQ(outcome.status, 2) << limit << command << outcome;
            EXPECT_NE(outcome.err.find("out of memory"), std::string::npos) << outcome;
            ++refusals;
        }
    }
    EXPECT_GT(refusals, 0);
}

TEST_F(ShortOfMemory, WhereNoThreadCanStartOneDoesAllTheWork) {
    const std::string scan = R"("$0" assets scan -j 4 --dry-run .)";
    EXPECT_EQ(run_script("ulimit -s 4000000; ulimit -v 2000000; " + scan, folder),
              run_script(scan, folder));
}

}  // namespace
}  // namespace rondo::test
