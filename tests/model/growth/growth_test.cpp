// How a scene's memory grows with its input, and with time.
#include "counted_heap.h"
#include "model/scene/game.h"
#include "rondo/piece_bind.h"
#include "rondo/scene_editor.h"
#include "rondo/scene_state.h"

namespace rondo::test {
namespace {

std::string flag_name(int i) { return "f" + std::to_string(i); }
std::string link_path(int i) { return "m" + std::to_string(i) + ".mold"; }

class Growth : public Game {
protected:
    Growth() { options.allocator = counted_allocator(); }

    // `measure` gives the use for an input of some size.
    template <class Measure>
    static void expect_linear(int size, const Measure& measure) {
        const HeapUse once = measure(size);
        const HeapUse tenfold = measure(10 * size);
        EXPECT_LT(tenfold.peak, 16 * once.peak);
        EXPECT_LT(tenfold.allocated, 16 * once.allocated);
    }

    // Each link is a variant of the one before, with the `props` that `props_of` gives it.
    template <class Props>
    void put_chain(int length, const Props& props_of) {
        for (int i = 1; i <= length; ++i) {
            put_pieces(link_path(i), "(id: \"1\", mold: (path: \"" + link_path(i - 1) +
                                         "\"), props: (" + props_of(i) + "))");
        }
    }
    HeapUse inspect_chain(int length, std::size_t shared_problems) {
        return heap_use_of([&] {
            const Inspector inspector(project());
            for (int i = 1; i <= length; ++i) {
                static_cast<void>(inspector.inspect(must(load_document(files, link_path(i)))));
            }
            EXPECT_EQ(inspector.shared_problems().size(), shared_problems);
        });
    }

    // Under every limit, restoring stays within it. Some limit refuses it, and some allows it.
    void expect_bounded(const SceneChanges& changes) {
        const Buffer save = must(encode_scene_state(changes));
        std::uint64_t limit = 100'000;
        for (bool fits = false; !fits; limit += limit / 2) {
            Scene scene = load();
            scene.destroy(must(scene.spawn("room.mold")));  // molds are the project's memory
            const HeapUse use = heap_use_of([&] {
                const auto restored =
                    restore_scene_state(scene, save.view(), {.max_memory = limit});
                fits = restored.ok() || restored.error().code != "too-large";
                EXPECT_TRUE(!fits || (restored.ok() && limit > 100'000));
            });
            ASSERT_LE(static_cast<std::uint64_t>(use.peak), limit);
        }
    }
};

TEST_F(Growth, FiveThousandFlagsOnOnePieceTakeUnderAMegabyte) {
    const auto set_flags = [&](int count) {
        Scene scene = load();
        return heap_use_of([&] {
            for (int i = 0; i < count; ++i) {
                ASSERT_OK(scene.set(scene.find("d1"), scene.key(flag_name(i)), true));
            }
        });
    };
    EXPECT_LT(set_flags(5000).peak, 1'000'000);
    expect_linear(500, set_flags);
}

TEST_F(Growth, IsLinearInThePropertiesThatAFileGivesOnePiece) {
    options.max_diagnostics = 1;
    expect_linear(500, [&](int count) {
        std::string props;
        for (int i = 0; i < count; ++i) props += flag_name(i) + ": true, ";
        put_pieces("bat.mold", "(id: \"1\", type: \"sprite\", props: (" + props + "))");
        return heap_use_of(
            [&] { EXPECT_EQ(ron_at(load(), "a4/b2", flag_name(count - 1)), "true"); });
    });
}

TEST_F(Growth, IsLinearInAChainOfVariantsThatEachAddAPropertyAndAWarning) {
    put_pieces("m0.mold", bat_pieces);
    expect_linear(100, [&](int length) {
        put_chain(length, [](int i) { return flag_name(i) + ": true"; });
        const HeapUse use = inspect_chain(length, static_cast<std::size_t>(length) - 1);
        EXPECT_EQ((*load(link_path(length)).roots().begin()).keys().size(),
                  static_cast<std::size_t>(length) + 6);
        return use;
    });
}

TEST_F(Growth, IsLinearInAChainOfVariantsThatIsBrokenOrIsACycle) {
    expect_linear(40, [&](int length) {
        put_chain(length, [](int) { return std::string(); });
        put("m0.mold", "(version: 1, pie");
        return inspect_chain(length, 1);
    });
    expect_linear(40, [&](int length) {
        put_pieces("m0.mold", "(id: \"1\", mold: (path: \"" + link_path(length) + "\"))");
        return inspect_chain(length, 1);
    });
}

TEST_F(Growth, IsLinearInSpawningEveryVariantOfAChainThatWarns) {
    put_pieces("m0.mold", bat_pieces);
    expect_linear(40, [&](int length) {
        put_chain(length, [](int) { return std::string("sped: 1"); });
        return heap_use_of([&] {
            Scene scene = load();
            for (int i = 1; i <= length; ++i) ASSERT_OK(scene.spawn(link_path(i)));
            EXPECT_EQ(scene.warnings().size(), static_cast<std::size_t>(length));
        });
    });
}

TEST_F(Growth, AGameThatSpawnsSetsAndDestroysStaysFlat) {
    Scene scene = load();
    std::vector<Key> keys(1000);
    for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = scene.key("f" + std::to_string(i));
    const Piece hat = scene.find("d1");
    std::size_t frame = 0;
    const auto play = [&] {
        for (const std::size_t end = frame + 1000; frame < end; ++frame) {
            const Piece bat = must(scene.spawn("fire.mold", hat));
            ASSERT_OK(scene.set(bat, keys[frame * 7 % 1000], "a text"));
            ASSERT_OK(scene.set(bat, keys[frame * 11 % 1000], 1.5));
            ASSERT_OK(scene.set(hat, keys[frame % 1000], true));
            ASSERT_OK(scene.revert(hat, keys[(frame + 900) % 1000]));
            for (const Piece piece : hat.children()) scene.destroy(piece);
        }
    };
    play();
    play();
    EXPECT_EQ(heap_use_of(play).kept, 0);
}

enum class Stance : std::uint8_t { calm, angry };
RONDO_ENUM(Stance, (calm, "Calm"), (angry, "AngryWithANameThatIsLong"));

struct Brain {
    Stance stance = Stance::calm;
    double fear = 0;
    int level = 0;
    bool awake = false;
    std::array<float, 3> goal{};
    std::string name;
};
RONDO_STRUCT(Brain, stance, fear, level, awake, goal, name);

TEST_F(Growth, ReadingSettingAndRevertingLeavesAllocatesNothingOnceWarm) {
    options.types = {
        {"t",
         R"((brain: (stance: Calm, fear: 0.0, level: 0, awake: false, goal: (0.0, 0.0, 0.0), name: ""),
                              bag: {"gold": 0}))"}};
    Scene scene = load();
    const Piece piece = must(scene.spawn_type("t"));
    const Key brain = scene.key("brain");
    const Key fear = must(scene.path("brain.fear"));
    const Key gold = must(scene.path("bag.gold"));
    const auto frame = [&] {
        ASSERT_OK(
            write_back(scene, piece, brain, Brain{Stance::angry, 0.1, 2, true, {1, 2, 3}, ""}));
        ASSERT_OK(scene.set(piece, fear, 0.5F));
        ASSERT_OK(scene.set(piece, gold, piece[gold].get_or(0) + 1));
        ASSERT_EQ(read<Brain>(piece[brain])->stance, Stance::angry);
        ASSERT_OK(scene.revert(piece, fear));
        ASSERT_OK(write_back(scene, piece, brain, Brain()));
    };
    for (int i = 0; i < 3; ++i) frame();
    EXPECT_EQ(heap_use_of(frame).allocated, 0U);
}

TEST_F(Growth, IsLinearInThePathsOfOnePatchAndOfOneSave) {
    expect_linear(300, [&](int count) {
        std::string entries;
        std::string paths;
        SceneChanges changes;
        for (int i = 0; i < count; ++i) {
            entries += '"' + flag_name(i) + "\": (n: 0), ";
            paths += "\"all." + flag_name(i) + ".n\": 1, ";
            changes.patched.push_back({{1}, "all." + flag_name(i) + ".n", PatchAction::set, 2});
            changes.patched.push_back(
                {{1}, "tags", i % 2 == 0 ? PatchAction::remove : PatchAction::add, i});
        }
        std::stable_sort(changes.patched.begin(), changes.patched.end(),
                         [](const auto& a, const auto& b) { return a.action < b.action; });
        options.types = {{"t", "(tags: [], all: {" + entries + "})"}};
        put("a.level",
            R"((version: 2, pieces: [(id: "1", type: "t", patch: (set: {)" + paths + "}))])");
        return heap_use_of([&] {
            Scene scene = load("a.level");
            EXPECT_EQ(codes_of(must(scene.apply(changes))), "");
            EXPECT_EQ(
                scene.find("1")[scene.key("all")].value()[flag_name(count - 1)]["n"].get_or(0), 2);
        });
    });
}

TEST_F(Growth, TheMemoryLimitBoundsRestoringEveryKindOfChange) {
    SceneChanges copies;
    SceneChanges flags;
    SceneChanges texts;
    SceneChanges unapplied;
    SceneChanges patches;
    SceneChanges places;
    std::string list = "[";
    for (int i = 0; i < 500; ++i) list += "0,";
    for (int i = 0; i < 600; ++i) {
        const PieceId id{0x1000U + static_cast<unsigned>(i)};
        copies.spawned.push_back({id, {}, {{}, "room.mold"}});
        flags.changed.push_back({{0xD1}, flag_name(i), true});
        if (i < 50)
            texts.changed.push_back({{0xD1}, flag_name(i), PropertyValue::from_ron(list + "]")});
        unapplied.spawned.push_back({id, {}, {{}, link_path(i)}});
        unapplied.changed.push_back({id, "speed", 1.0});
        unapplied.destroyed.push_back(id);
        patches.patched.push_back({{0xD1}, "tags", PatchAction::add, i});
        patches.patched.push_back({{0xD1}, flag_name(i) + "[Key(1)].a.b", PatchAction::set, i});
        places.placed.push_back(
            {.how = SceneChanges::Placement::How::cloned, .piece = id, .original = {0xD1}});
        places.placed.push_back({.piece = id, .parent = {0xD1}});
        places.renamed.push_back({id, "a name that needs the heap"});
    }
    for (const SceneChanges* changes : {&copies, &flags, &texts, &unapplied, &patches, &places})
        expect_bounded(*changes);
}

TEST_F(Growth, AnEditTakesMemoryForWhatItTouchesInALevelAndInAMold) {
    for (const char* path : {"large.level", "large.mold"}) {
        const auto measure = [&](std::uint64_t count) {
            std::string pieces = R"((id: "1", type: "sprite"),)";
            for (std::uint64_t id = 2; id <= count; ++id)
                pieces +=
                    "\n(id: \"" + to_string(PieceId{id}) + R"(", parent: "1", type: "sprite"),)";
            put_pieces(path, pieces);
            SceneEditor editor = must(SceneEditor::open(project(), path));
            EXPECT_OK(editor.add({1}, "sprite"));  // makes room for more pieces
            return heap_use_of([&] {
                EXPECT_OK(editor.group("all", [&] {
                    EXPECT_OK(editor.rename({5}, "Ann"));
                    EXPECT_OK(editor.reparent({6}, {5}));
                    return editor.remove({7});
                }));
                EXPECT_OK(editor.undo());
            });
        };
        EXPECT_LT(measure(3000).allocated, 2 * measure(300).allocated) << path;
    }
}

TEST_F(Growth, ReplacingAMoldAndUnpackingTakeMemoryForTheCopy) {
    put_pieces("bat.mold", R"((id: "1", type: "sprite"), (id: "2", parent: "1", type: "sprite"),)");
    put_pieces("rat.mold", R"((id: "1", type: "sprite"), (id: "3", parent: "1", type: "sprite"),
                              (id: "2", parent: "1", type: "sprite", name: "Tail"),)");
    const auto measure = [&](std::uint64_t count) {
        std::string pieces = R"((id: "1", parent: "5/2", type: "sprite"),)";
        for (std::uint64_t id = 2; id <= count; ++id)
            pieces += "\n(id: \"" + to_string(PieceId{id}) + R"(", mold: (path: "bat.mold")),)";
        put_pieces("large.level", pieces);
        SceneEditor editor = must(SceneEditor::open(project(), "large.level"));
        EXPECT_OK(editor.place({}, "rat.mold"));  // makes room for more pieces
        return heap_use_of([&] {
            EXPECT_OK(editor.replace_mold({5}, "rat.mold"));
            EXPECT_EQ(editor.last_update().added, std::vector{combine({5}, {3})});
            EXPECT_EQ(editor.last_update().changed, std::vector{combine({5}, {2})});
            EXPECT_OK(editor.unpack({5}));
            EXPECT_TRUE(editor.last_update().changed.empty());
            EXPECT_OK(editor.undo());
            EXPECT_OK(editor.undo());
        });
    };
    EXPECT_LT(measure(3000).allocated, 2 * measure(300).allocated);
}

class EditingGrowth : public Growth {
protected:
    // The first pieces are given, and the level has many more.
    template <class Prepare, class Edit>
    void expect_constant(const std::string& first_pieces, const Prepare& prepare, const Edit& edit,
                         const std::string& path = "large.level") {
        put_pieces("bat.mold",
                   R"((id: "1", type: "sprite"), (id: "2", parent: "1", type: "sprite"),)");
        put_pieces("rat.mold", R"((id: "1", type: "sprite"),)");
        put_pieces("owl.mold", R"((id: "1", type: "sprite"), (id: "3", parent: "1", type: "sprite"),
                                  (id: "2", parent: "3", type: "sprite"),)");
        const auto measure = [&](std::uint64_t count) {
            std::string text = "(version: 1, pieces: [" + first_pieces;
            const std::string parent = path.ends_with(".mold") ? R"(parent: "f", )" : "";
            for (std::uint64_t id = 16; id <= count; ++id) {
                text += "\n(id: \"" + to_string(PieceId{id}) + "\", " + parent +
                        R"(mold: (path: "rat.mold")),)";
            }
            EXPECT_OK(files.put(path, text + "])"));
            SceneEditor editor = must(SceneEditor::open(project(), path));
            EXPECT_OK(editor.place({}, "rat.mold"));  // makes room for more pieces
            prepare(editor);
            return heap_use_of([&] { edit(editor); });
        };
        EXPECT_LT(measure(3000).allocated, 2 * measure(300).allocated);
    }
};

TEST_F(EditingGrowth, ApplyingAnOverrideTakesMemoryForTheMoldsCopies) {
    expect_constant(R"((id: "1", mold: (path: "bat.mold"), props: (active: false)),
                       (id: "2", mold: (path: "bat.mold")),)",
                    [](SceneEditor&) {},
                    [](SceneEditor& editor) {
                        EXPECT_OK(editor.apply_override({1}, "active", "bat.mold"));
                        EXPECT_FALSE(editor.scene().find({2}).is_active());
                        EXPECT_OK(editor.undo());
                        EXPECT_TRUE(editor.scene().find({2}).is_active());
                    });
}

TEST_F(EditingGrowth, MakingAMoldTakesMemoryForItsPiecesAndTheRefsToThem) {
    expect_constant(R"((id: "1", type: "sprite"), (id: "2", parent: "1", type: "sprite"),
                       (id: "3", type: "sprite"), (id: "4", parent: "3", type: "sprite"),
                       (id: "5", type: "sprite"), (id: "6", type: "sprite", props: (aim: Ref("2"))),)",
                    [](SceneEditor&) {},
                    [](SceneEditor& editor) {
                        Scene& scene = editor.scene();
                        EXPECT_OK(editor.make_mold(scene.find({1}), "first.mold"));
                        EXPECT_OK(editor.make_mold(scene.find({3}), "second.mold"));
                        EXPECT_EQ(scene.find({6})[scene.key("aim")].to_ron(),
                                  "Ref(\"" + to_string(combine({1}, {2})) + "\")");
                        EXPECT_OK(editor.unpack({1}));
                        for (int i = 0; i < 3; ++i) EXPECT_OK(editor.undo());
                        EXPECT_TRUE(scene.find({2}));
                    });
}

TEST_F(EditingGrowth, AnEditBesideWhatTheGameHasChangedTakesMemoryForWhatItTouches) {
    const auto play = [](SceneEditor& editor) {
        Scene& scene = editor.scene();
        EXPECT_OK(scene.spawn("bat.mold", scene.find({1})));
        EXPECT_OK(scene.spawn("bat.mold", scene.find({6})));
        EXPECT_OK(scene.set(scene.find({5}), scene.key("active"), false));
        EXPECT_OK(scene.reparent(scene.find({2}), scene.find({1})));
        EXPECT_OK(scene.clone(scene.find({3})));
        EXPECT_TRUE(scene.destroy(scene.find({4})));
    };
    expect_constant(
        R"((id: "7", parent: "f", type: "sprite"), (id: "1", type: "sprite"), (id: "2", type: "sprite"),
                       (id: "3", type: "sprite"), (id: "4", type: "sprite"), (id: "5", type: "sprite"),
                       (id: "6", type: "sprite"),)",
        play, [](SceneEditor& editor) {
            EXPECT_OK(editor.rename({2}, "Ann"));
            EXPECT_OK(editor.reparent({5}, {1}));
            EXPECT_EQ((*editor.scene().find({1}).children().begin()).id(), PieceId{5});
            EXPECT_OK(editor.scene().clone(editor.scene().find({5})));
            EXPECT_OK(editor.rename({7}, "Orphan"));
            EXPECT_OK(editor.duplicate({6}));
            EXPECT_OK(editor.remove({6}));
            EXPECT_OK(editor.undo());
        });
}

TEST_F(EditingGrowth, AnEditOfWhatTheGameHasChangedTakesMemoryForWhatItTouches) {
    const auto play = [](SceneEditor& editor) {
        Scene& scene = editor.scene();
        EXPECT_OK(scene.spawn("bat.mold", scene.find({4})));
        EXPECT_OK(scene.clone(scene.find({2})));
        EXPECT_OK(scene.rename(scene.find({4}), "Played"));
        EXPECT_OK(scene.reparent(scene.find({4}), scene.find({2})));
        EXPECT_OK(scene.set(scene.find({2}), scene.key("aim"), scene.find({4})));
        EXPECT_TRUE(scene.destroy(scene.find("1/2")));
    };
    expect_constant(R"((id: "1", mold: (path: "bat.mold")), (id: "2", type: "sprite"),
                       (id: "3", type: "sprite"), (id: "4", parent: "3", type: "sprite"),)",
                    play, [](SceneEditor& editor) {
                        EXPECT_OK(editor.rename({2}, "Cloned"));
                        EXPECT_OK(editor.set({1}, "speed", 3.0));
                        EXPECT_OK(editor.apply_override({1}, "speed", "bat.mold"));
                        EXPECT_OK(editor.make_mold(editor.scene().find({3}), "made.mold"));
                        EXPECT_OK(editor.undo());
                        EXPECT_OK(editor.reparent({4}, {1}));
                        EXPECT_OK(editor.remove({1}));
                    });
}

TEST_F(EditingGrowth, EditsOfAPlayedPieceKeepNoMemoryPastTheHistorysLimit) {
    put_pieces("small.level", R"((id: "1", type: "sprite"),)");
    SceneEditor editor = must(SceneEditor::open(project(), "small.level"));
    editor.set_history_limit(0);
    Scene& scene = editor.scene();
    const Piece piece = scene.find({1});
    ASSERT_OK(scene.set(piece, scene.key("selected"), true));
    ASSERT_OK(scene.clone(piece));
    const auto edit = [&] {
        for (int i = 0; i < 200; ++i) {
            EXPECT_OK(editor.set(piece, "speed", i + 0.5));
            scene.destroy(must(scene.clone(piece)));
        }
    };
    edit();
    EXPECT_LT(heap_use_of(edit).kept, 4000);
}

TEST_F(EditingGrowth, AParentThatGoesTakesMemoryForThePiecesBelowIt) {
    expect_constant(
        R"((id: "1", mold: (path: "bat.mold")), (id: "2", parent: "1/2", type: "sprite"),
                       (id: "3", parent: "2", mold: (path: "bat.mold")),)",
        [](SceneEditor&) {},
        [](SceneEditor& editor) {
            const Piece own = editor.scene().find({2});
            EXPECT_OK(editor.remove(combine({1}, {2})));
            EXPECT_EQ(editor.last_update().removed.size(), 4U);
            EXPECT_OK(editor.rename({3}, "Hidden"));
            EXPECT_OK(editor.restore(combine({1}, {2})));
            EXPECT_OK(editor.replace_mold({1}, "owl.mold"));
            EXPECT_EQ(own.parent().parent().id(), combine({1}, {3}));
            EXPECT_OK(editor.replace_mold({1}, "rat.mold"));
            EXPECT_TRUE(own && !own.parent());
            for (int i = 0; i < 5; ++i) EXPECT_OK(editor.undo());
        });
}

TEST_F(EditingGrowth, TheFirstPatchTakesMemoryForItsPiece) {
    expect_constant(R"((id: "1", type: "sprite"),)", [](SceneEditor&) {},
                    [](SceneEditor& editor) {
                        EXPECT_OK(editor.set({1}, "position[1]", 2.0));
                        EXPECT_OK(editor.undo());
                    });
}

TEST_F(EditingGrowth, AnEditInAMoldWithWarningsTakesMemoryForWhatItTouches) {
    expect_constant(R"((id: "f", mold: (path: "owl.mold")), (id: "3", parent: "f", type: "group"),
                       (id: "4", parent: "dead", type: "sprite"),)",
                    [](SceneEditor&) {},
                    [](SceneEditor& editor) {
                        EXPECT_OK(editor.rename({4}, "Orphan"));
                        EXPECT_OK(editor.duplicate({4}));
                        EXPECT_OK(editor.remove({3}));
                        EXPECT_EQ(editor.scene().find({3}).type(), "sprite");
                        EXPECT_OK(editor.undo());
                    },
                    "large.mold");
}

}  // namespace
}  // namespace rondo::test
