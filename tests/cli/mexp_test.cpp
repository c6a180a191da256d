// `save map` and `save init`.
#include "run_rondo.h"
#include "support/files.h"

namespace rondo::test {
namespace {

std::string mexp_fixture(const std::string& name) {
    return source_path("tests/model/save/mexp/fixtures/" + name).string();
}

TEST(SaveMap, DrawsAWorldWithALegend) {
    const std::string picture = R"(    0    5
  0 ~~~~~~~~~~
  1 ~?T.~~.Hi~
  2 ~@.-~~-..~
  3 ~..|~~o.8~
  4 ~~~~~#~~~~

@ player   i standing log   T tree   - horizontal log   | vertical log
8 snowman   ? sign   # rock   H ladder   ~ water   o stump   . land
)";
    EXPECT_EQ(run_rondo({"save", "map", mexp_fixture("harbour.8xv")}), (Outcome{0, picture}));
}

TEST(SaveMap, DrawsASaveAloneOrOnItsWorld) {
    const std::string save = mexp_fixture("harbour_played.8xv");
    EXPECT_NE(run_rondo({"save", "map", save}).out.find("  2 ...@=.....\n"), std::string::npos);
    const Outcome on_world =
        run_rondo({"save", "map", save, "--world", mexp_fixture("harbour.8xv")});
    EXPECT_NE(on_world.out.find("  2 ~..@=~...~\n"), std::string::npos) << on_world;
}

TEST(SaveMap, RefusesWhatIsNoWorld) {
    const std::string save = mexp_fixture("harbour_played.8xv");
    EXPECT_EQ(run_rondo({"save", "map", mexp_fixture("harbour.ron")}).status, 1);
    const Outcome outcome = run_rondo({"save", "map", save, "--world", save});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_NE(outcome.err.find("not a world"), std::string::npos) << outcome;
}

TEST(SaveInit, MakesASaveThatLooksLikeItsWorld) {
    const std::string world = mexp_fixture("harbour.8xv");
    const Outcome save = run_rondo({"save", "init", "-", "-o", "-"}, {.input = read_file(world)});
    EXPECT_EQ(run_rondo({"save", "map", "-", "--world", world}, {.input = save.out}),
              run_rondo({"save", "map", world}));
}

TEST(SaveInit, ReplacesProgressOnlyWhenForced) {
    const TempFolder folder;
    const std::string world = mexp_fixture("harbour.8xv");
    const std::string played = read_file(mexp_fixture("harbour_played.8xv"));
    const std::string out = folder / "save.8xv";
    write_file(out, played);
    EXPECT_EQ(run_rondo({"save", "init", world, "-o", out}).status, 2);
    EXPECT_EQ(read_file(out), played);
    EXPECT_EQ(run_rondo({"save", "init", world, "-o", out, "--force"}), Outcome{});
    EXPECT_NE(read_file(out), played);
    EXPECT_EQ(run_rondo({"save", "init", world, "-o", out}), Outcome{}) << "nothing to lose";
}

TEST(SaveInit, WritesNothingForADamagedWorld) {
    const TempFolder folder;
    const std::string cut = read_file(mexp_fixture("harbour.8xv")).substr(0, 200);
    EXPECT_EQ(run_rondo({"save", "init", "-", "-o", folder / "save.8xv"}, {.input = cut}).status,
              1);
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace rondo::test
