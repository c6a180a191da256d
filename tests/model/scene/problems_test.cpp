#include <algorithm>

#include "game.h"
#include "support/small_stack.h"
#include "support/test_allocator.h"

namespace rondo::test {
namespace {

using Problems = Game;

std::string copy_of(const std::string& id, const std::string& path, const char* more = "") {
    return "(id: \"" + id + "\", mold: (path: \"" + path + "\")" + more + "),";
}

TEST_F(Problems, AProjectNeedsItsFolderButNoProjectFile) {
    put_pieces("bare/a.level", "");
    EXPECT_OK(Project::open("bare", options));
    const Diagnostic error = Project::open("bear", options).error();
    EXPECT_EQ(error.code, "io-not-found");
    EXPECT_EQ(error.place.file, "bear");
}

TEST_F(Problems, APropertyNeedsANameThatCanBeWritten) {
    Scene scene = load();
    for (const char* name : {"", "a b", "\xFF"}) {
        EXPECT_EQ(scene.set(scene.find("d1"), scene.key(name), 1).error().code, "invalid-name");
    }
    EXPECT_OK(scene.set(scene.find("d1"), scene.key("max-hp"), 1));
    EXPECT_OK(scene.to_resolved_ron());
}

TEST_F(Problems, EachOddityGetsOneWarningWithItsPlace) {
    put_pieces("a.level", R"((id: "1", type: "sprite", props: (sped: 2.0)),
        (id: "2", type: "sprit", props: (anything: 1)),
        (id: "3", type: "group", nmae: "x"),
        (id: "4", mold: (path: "bat.mold"), props: (speed: [9.0])),
        (id: "5", mold: (path: "bat.mold"), overrides: {"f9": (name: "x")}),
        (id: "6", type: "sprite", props: (target: Ref("4/f9"))),
        (id: "7", parent: "99", type: "group"),
        (id: "8", mold: (path: "gone.mold"), props: (speed: 1), overrides: {"1": (name: "x")}),
        (id: "9", type: "group", props: (position: (1.0, 2.0, 3.0))),)");
    const Scene scene = load("a.level");
    ASSERT_EQ(codes_of(scene.warnings()),
              "unknown-property unknown-type unknown-field wrong-kind dangling-override "
              "dangling-ref missing-parent missing-mold wrong-kind");
    std::uint32_t line = 4;
    for (const Diagnostic& warning : scene.warnings()) EXPECT_EQ(warning.place.line, line++);
    EXPECT_TRUE(scene.warnings()[0].message.ends_with("did you mean `speed`?"));
    EXPECT_EQ(ron_at(scene, "1", "sped"), "2.0");
    EXPECT_EQ(ron_at(scene, "4", "speed"), "2.0");
    EXPECT_EQ(ron_at(scene, "6", "target"), "Ref(\"4/f9\")");
    EXPECT_FALSE(scene.find("7").parent());
    EXPECT_TRUE(scene.find("8").is_placeholder());
    EXPECT_NE(must(scene.to_resolved_ron()).view().find("mold: (path: \"gone.mold\")"),
              std::string::npos);
}

TEST_F(Problems, ARefWithoutQuotesGetsAWarning) {
    put_pieces("a.level", R"((id: "20", type: "sprite", props: (target: Ref(20))),
        (id: "a3", type: "sprite", props: (tags: [Ref(a3)])),)");
    const Scene scene = load("a.level");
    ASSERT_EQ(codes_of(scene.warnings()), "dangling-ref dangling-ref");
    EXPECT_NE(scene.warnings()[0].message.find("in quotes"), std::string::npos);
}

TEST_F(Problems, SeveralErrorsAreFoundInOneRun) {
    put("broken.mold", "(version: 1, pieces: [");
    put_pieces("a.level", R"((id: "1", type: "group"),
        (id: "01", type: "group"),
        (id: "zz", type: "group"),
        (id: "2", parent: "3", type: "group"),
        (id: "3", parent: "2", type: "group"),
        (id: "4", type: "group", mold: (path: "bat.mold")),
        (id: "5", mold: (path: "../bat.mold")),
        (id: "6", mold: (path: "bat.mold"), overrides: {"f1": (), "F1": ()}),
        (id: "7", mold: (path: "broken.mold")),)");
    const std::vector<Diagnostic> found = inspect("a.level");
    ASSERT_EQ(found.size(), 7U);
    EXPECT_EQ(codes_of(std::span(found).first(6)),
              "duplicate-id bad-piece-id parent-cycle bad-piece bad-asset-path duplicate-override");
    EXPECT_EQ(found[0].place.line, 5U);
    EXPECT_EQ(found[0].notes.at(0).place.line, 4U);
    EXPECT_TRUE(found[2].message.ends_with("02 -> 0000000000000003 -> 0000000000000002"));
    EXPECT_EQ(found[4].place.line, 10U);
    EXPECT_EQ(found[6].place.file, "broken.mold");
    EXPECT_EQ(project().load("a.level").error().code, "duplicate-id");
}

TEST_F(Problems, PathsThatLeaveTheProjectAreRefused) {
    for (const char* path :
         {"../x.mold", "a/../../x.mold", "/x.mold", "..\\\\x.mold", "C:/x.mold"}) {
        put_pieces("a.level", copy_of("1", path));
        EXPECT_EQ(codes_of(inspect("a.level")), "bad-asset-path") << path;
        EXPECT_EQ(project().load(path).error().code, "bad-asset-path") << path;
        EXPECT_EQ(load().spawn(path).error().code, "bad-asset-path") << path;
    }
}

TEST_F(Problems, ADerivedIdThatCollidesNamesBothPlaces) {
    put_pieces("a.level", copy_of("9", "bat.mold") + "\n(id: \"" + to_string(id_at("9/f1")) +
                              "\", type: \"group\")");
    const Diagnostic error = project().load("a.level").error();
    EXPECT_EQ(error.code, "duplicate-id");
    EXPECT_EQ(error.place.line, 4U);
    EXPECT_EQ(error.notes.at(0).place.line, 5U);
}

TEST_F(Problems, ACycleOfMoldsGivesItsChainUntilItIsMended) {
    const Project game = project();
    put_pieces("bat.mold", std::string(bat_pieces) + copy_of("c", "room.mold", ", parent: \"1\""));
    const Diagnostic error = game.load("cave.level").error();
    EXPECT_EQ(error.message, "this mold contains itself: bat.mold -> room.mold -> bat.mold");
    EXPECT_EQ(error.place.file, "bat.mold");
    put_pieces("bat.mold", bat_pieces);
    EXPECT_OK(game.load("cave.level"));
}

TEST_F(Problems, SeventyDoublingMoldsAreRefusedBeforeTheyExpand) {
    put_pieces("0.mold", bat_pieces);
    for (int i = 1; i < 70; ++i) {
        const std::string inner = std::to_string(i - 1) + ".mold";
        put_pieces(std::to_string(i) + ".mold", R"((id: "1", type: "group"),)" +
                                                    copy_of("a", inner, ", parent: \"1\"") +
                                                    copy_of("b", inner, ", parent: \"1\""));
    }
    put_pieces("a.level", copy_of("1", "69.mold"));
    TestAllocator memory;
    options.allocator = memory.allocator();
    const Diagnostic error = project().load("a.level").error();
    EXPECT_EQ(error.code, "too-many-pieces");
    EXPECT_EQ(error.place.line, 4U);
    EXPECT_EQ(load().spawn("69.mold").error().code, "too-many-pieces");
    EXPECT_LT(memory.peak_bytes, 2'000'000U);
}

TEST_F(Problems, TheLimitOnPiecesIsExact) {
    options.max_pieces = 13;
    EXPECT_EQ(load().spawn("bat.mold").error().code, "too-many-pieces");
    options.max_pieces = 12;
    EXPECT_EQ(project().load("cave.level").error().code, "too-many-pieces");
}

TEST_F(Problems, NewerFilesAndMoldsWithoutOneRootAreRefused) {
    put("a.level", "(version: 3, pieces: [])");
    EXPECT_EQ(SceneEditor::open(project(), "a.level").error().code, "newer-version");
    put_pieces("a.mold", "");
    EXPECT_EQ(codes_of(inspect("a.mold")), "no-root");
    put_pieces("a.mold", R"((id: "1", type: "group"), (id: "2", type: "group"))");
    EXPECT_EQ(codes_of(inspect("a.mold")), "several-roots");
    put("project.ron", "(version: 3)");
    EXPECT_EQ(Project::open("", options).error().code, "newer-version");
}

TEST_F(Problems, AnotherProgramsProjectFileDeclaresNoTypes) {
    put("project.ron", R"((name: "game", version: "0.3.1", scenes: []))");
    EXPECT_TRUE(project().warnings().empty());
    EXPECT_EQ(codes_of(inspect()), "");
}

TEST_F(Problems, DeepChainsOpenSaveAndAreFreedOnASmallStack) {
    constexpr int depth = 100'000;
    std::string pieces;
    for (int i = depth; i >= 1; --i) {
        const std::string parent = i > 1 ? "parent: \"" + std::to_string(i - 1) + "\"," : "";
        pieces += "(id: \"" + std::to_string(i) + "\"," + parent + "type: \"group\"),\n";
    }
    put_pieces("a.level", pieces + copy_of("a", "1000.mold"));
    put_pieces("0.mold", bat_pieces);
    for (int i = 1; i <= 1000; ++i) {
        put_pieces(std::to_string(i) + ".mold", copy_of("1", std::to_string(i - 1) + ".mold"));
    }
    on_small_stack([&] {
        SceneEditor editor = edit("a.level");
        ASSERT_OK(editor.set({1}, "active", false));
        ASSERT_OK(editor.save());
        Scene& scene = editor.scene();
        EXPECT_FALSE(scene.find("100000").is_active());
        EXPECT_TRUE(scene.destroy(scene.find("1")));
        EXPECT_EQ(outline(scene.roots()), "Bat(Wing)");
    });
}

TEST_F(Problems, EachFailedAllocationIsAnErrorThatLeaksNothing) {
    for (std::size_t fail_at = 0;; ++fail_at) {
        TestAllocator memory{.fail_at = fail_at};
        options.allocator = memory.allocator();
        const Result<> status = [&]() -> Result<> {
            const Result<Project> game = Project::open("", options);
            if (!game) return game.error();
            Result<Scene> scene = game->load("cave.level");
            if (!scene) return scene.error();
            const Result<Piece> room = scene->spawn("room.mold");
            if (!room) return room.error();
            if (Result<> set = scene->set(*room, game->key("note"), "x"); !set) return set;
            const Result<SceneUpdate> update = scene->reload("bat.mold");
            EXPECT_EQ((*room)[game->key("note")].to_ron(), "\"x\"");
            return update ? Result<>() : update.error();
        }();
        ASSERT_EQ(memory.live_bytes, 0U);
        if (!memory.has_failed()) break;
        ASSERT_TRUE(status || status.error().code == "out-of-memory") << to_string(status.error());
    }
}

TEST_F(Problems, AFilesOwnPieceUnderARemovedOneIsReportedOnce) {
    replace_in("cave.level", R"("b1/f1": (props: (layer: 7)))", R"("b1": (removed: true))");
    replace_in("cave.level", R"((id: "a4",)", R"((id: "a4", parent: "d1",)");
    const std::vector<Diagnostic> problems = inspect();
    ASSERT_EQ(codes_of(problems), "removed-parent");
    EXPECT_NE(problems[0].place.excerpt.find("Hat"), std::string::npos);
}

TEST_F(Problems, AnOverrideUnderARemovedPieceIsReported) {
    put_pieces("cave.level", copy_of("a", "room.mold", R"(, overrides: {
        "b1": (removed: true, name: "Gone"), "b1/f1": (props: (layer: 7)), "b2/f1": (name: "x")})"));
    const std::vector<Diagnostic> problems = inspect();
    ASSERT_EQ(codes_of(problems), "removed-parent");
    EXPECT_NE(problems[0].message.find("/00000000000000f1 lies under"), std::string::npos);
}

TEST_F(Problems, LoadingWarnsOfACarriageReturnThatHidesAPiece) {
    put_pieces("cave.level", "// note\r(id: \"b\", type: \"group\"),");
    EXPECT_EQ(codes_of(load().warnings()), "lone-cr");
}

TEST_F(Problems, AnUnsavedMoldThatClosesACycleThroughLoadedOnesIsRefused) {
    const Project game = project();
    ASSERT_OK(game.load("cave.level"));
    const std::string text = scene_file(R"((id: "1", mold: (path: "room.mold")))");
    EXPECT_EQ(game.load(must(parse(text, {.file = "bat.mold"}))).error().code, "mold-cycle");
}

TEST_F(Problems, AnInspectorListsAMoldsProblemsOnceAndInOneOrder) {
    replace_in("bat.mold", "speed", "sped");
    put_pieces("a.mold", R"((id: "1", mold: (path: "b.mold")))");
    put_pieces("b.mold", R"((id: "1", mold: (path: "a.mold"), props: (target: Ref(1))))");
    std::vector<std::string> paths{"a.mold", "b.mold", "cave.level", "room.mold"};
    do {
        const Inspector inspector(project());
        for (const std::string& path : paths) {
            EXPECT_EQ(codes_of(inspector.inspect(must(load_document(files, path)))),
                      path == "b.mold" ? "dangling-ref" : "");
        }
        EXPECT_EQ(codes_of(inspector.shared_problems()),
                  "dangling-ref unknown-property mold-cycle");
    } while (std::next_permutation(paths.begin(), paths.end()));
}

}  // namespace
}  // namespace rondo::test
