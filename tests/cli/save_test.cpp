// `save dump`, `save pack` and `save verify`.
#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

std::string save_sample(const std::string& name) {
    return source_path("tests/model/save/" + name).string();
}

TEST(SaveCommands, EveryFormatGoesThroughPipesAndBack) {
    for (const char* name : {"fixtures/slot_bank_v1.sav", "fixtures/level_archive_v1.sav",
                             "fixtures/scene_state_v1.sav", "mexp/fixtures/harbour.8xv"}) {
        const std::string bytes = read_file(save_sample(name));
        const Outcome dump = run_rondo({"save", "dump", "-"}, {.input = bytes});
        EXPECT_EQ(run_rondo({"save", "pack", "-", "-o", "-"}, {.input = dump.out}),
                  (Outcome{0, bytes, ""}));
    }
}

TEST(SaveCommands, ALayoutNamesTheSlotsBothWays) {
    const TempFolder folder;
    const std::string layout = save_sample("fixtures/slots.ron");
    const RunOptions edit{.input = R"(SlotBank(slots: {"gold": 77}))"};
    EXPECT_EQ(run_rondo({"save", "pack", "-", "-o", folder / "a", "--layout", layout}, edit),
              Outcome{});
    const Outcome dump = run_rondo({"save", "dump", "--layout", layout, folder / "a"});
    EXPECT_NE(dump.out.find(R"("gold": 77,)"), std::string::npos) << dump;
}

TEST(SaveCommands, AMistakenDumpLeavesTheSaveAlone) {
    const TempFolder folder;
    write_file(folder / "a", "old");
    const Outcome outcome = run_rondo({"save", "pack", "-", "-o", folder / "a"},
                                      {.input = "SlotBank(slots: {4096: 1})"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(outcome.err.starts_with("<stdin>:1:18: error: there are only 4096 slots"))
        << outcome;
    EXPECT_EQ(read_file(folder / "a"), "old");
}

TEST(SaveCommands, PackingNeverOverwritesANewerFormat) {
    const TempFolder folder;
    const std::string newer = read_file(save_sample("fixtures/from_the_future.sav"));
    write_file(folder / "a", newer);
    EXPECT_EQ(run_rondo({"save", "pack", "-", "-o", folder / "a"}, {.input = "SlotBank()"}).status,
              1);
    EXPECT_EQ(
        run_rondo({"save", "pack", "-", "-o", folder / "a", "--force"}, {.input = "SlotBank()"})
            .status,
        1);
    EXPECT_EQ(read_file(folder / "a"), newer);
}

#ifndef _WIN32
TEST(SaveCommands, APipeAsOutIsRefusedAndNotRead) {
    const TempFolder folder;
    const std::string out = folder / "a";
    ASSERT_EQ(run_program({"mkfifo", out}).status, 0);
    const std::string world = save_sample("mexp/fixtures/harbour.8xv");
    EXPECT_EQ(run_rondo({"save", "init", world, "-o", out}).status, 2);
    EXPECT_EQ(
        run_rondo({"save", "pack", "-", "-o", out, "--force"}, {.input = "SlotBank()"}).status, 2);
    EXPECT_TRUE(std::filesystem::is_fifo(out));
}

// The file is judged under its lock, so whatever the order, the later version's save stays.
TEST(SaveCommands, OfManyPacksAtOnceNoneReplacesALaterVersion) {
    const TempFolder folder;
    const std::string script = R"sh(for v in 8 7 6 5 4 3 2 1; do
        echo "SlotBank(game_version: $v)" | "$0" save pack - -o "$1" & done; wait)sh";
    write_file(folder / "a",
               run_rondo({"save", "pack", "-", "-o", "-"}, {.input = "SlotBank()"}).out);
    run_program({"sh", "-c", script, rondo_path(), folder / "a"});
    EXPECT_NE(run_rondo({"save", "dump", folder / "a"}).out.find("game_version: 8,"),
              std::string::npos);
}
#endif

TEST(SaveCommands, PackingLosesAFileOnlyWhenForced) {
    const TempFolder folder;
    const std::string out = folder / "a";
    const std::string bank = read_file(save_sample("fixtures/slot_bank_v1.sav"));
    const std::string played = read_file(save_sample("mexp/fixtures/harbour_played.8xv"));
    const std::string played_dump = run_rondo({"save", "dump", "-"}, {.input = played}).out;
    std::string off_the_map = played_dump;
    off_the_map.insert(off_the_map.find(" x: ") + 4, "10");
    const struct {
        std::string old, dump, reason;
    } cases[] = {
        {"SlotBank()", "SlotBank()", "not a save of this kind"},
        {bank, "SceneState(game_version: 3)", "not a save of this kind"},
        {read_file(save_sample("mexp/fixtures/harbour.8xv")), played_dump,
         "not a save of this kind"},
        {bank, "SlotBank(game_version: 2)", "from a later version of the game"},
        {played, off_the_map, "the new save would not load"},
    };
    for (const auto& [old, dump, reason] : cases) {
        write_file(out, old);
        const Outcome refused = run_rondo({"save", "pack", "-", "-o", out}, {.input = dump});
        EXPECT_EQ(refused.status, 2) << refused;
        EXPECT_NE(refused.err.find(reason), std::string::npos) << refused;
        EXPECT_EQ(read_file(out), old);
        EXPECT_EQ(run_rondo({"save", "pack", "-", "-o", out, "--force"}, {.input = dump}).status,
                  0);
        EXPECT_NE(read_file(out), old);
    }
    EXPECT_EQ(run_rondo({"save", "pack", "-", "-o", out}, {.input = played_dump}), Outcome{});
    EXPECT_EQ(read_file(out), played);
}

TEST(SaveCommands, PackingABinarySavePointsToDump) {
    for (const char* name : {"fixtures/slot_bank_v1.sav", "mexp/fixtures/harbour.8xv"}) {
        const Outcome outcome = run_rondo({"save", "pack", save_sample(name), "-o", "-"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_NE(outcome.err.find("`rondo save dump` turns it"), std::string::npos) << outcome;
    }
}

TEST(SaveCommands, VerifyGoesOnPastABadFile) {
    const TempFolder folder;
    const std::string bytes = read_file(save_sample("fixtures/level_archive_v1.sav"));
    write_file(folder / "good", bytes);
    write_file(folder / "cut", bytes.substr(0, 60));
    write_file(folder / "text", "(a: 1)");
    const RunOptions there{.folder = folder.path()};
    const Outcome outcome = run_rondo({"save", "verify", "cut", "text", "good"}, there);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "good: valid\n");
    EXPECT_NE(outcome.err.find("the file has 60 bytes"), std::string::npos) << outcome;
    EXPECT_NE(outcome.err.find("text: error: this is not a slot bank"), std::string::npos)
        << outcome;
    EXPECT_EQ(run_rondo({"save", "verify", "absent"}, there).status, 2);
    EXPECT_EQ(run_rondo({"save", "verify", "--max-memory", "100", "good"}, there).status, 1);
}

}  // namespace
}  // namespace rondo::test
