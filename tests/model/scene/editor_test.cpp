#include "game.h"
#include "rondo/path.h"

namespace rondo::test {
namespace {

using SceneEditing = Game;

TEST_F(SceneEditing, RevertingEachLayerInTurnExposesTheNext) {
    SceneEditor level = edit();
    Scene& scene = level.scene();
    const Piece boss = scene.find("a3/b2");
    const Key speed = scene.key("speed");
    ASSERT_OK(scene.set(boss, speed, 6.0));
    std::string layers;
    for (const PropertyLayer& layer : scene.explain(boss, speed)) {
        layers +=
            layer.place.file + ":" + std::to_string(layer.place.line) + "=" + layer.value + " ";
    }
    EXPECT_EQ(layers,
              "project.ron:3=1.0 bat.mold:5=2.0 fire.mold:5=3.0 room.mold:7=4.0 cave.level:10=5.0 "
              ":0=6.0 ");
    ASSERT_OK(scene.revert(boss, speed));
    EXPECT_EQ(boss[speed].get_or(0.0), 5.0);
    ASSERT_OK(level.revert(boss.id(), "speed"));
    EXPECT_EQ(level.last_update().changed, std::vector{boss.id()});
    double expected = 4;
    for (const auto& [path, id] :
         {std::pair{"room.mold", "b2"}, {"fire.mold", "2"}, {"bat.mold", "1"}}) {
        EXPECT_EQ(boss[speed].get_or(0.0), expected--);
        SceneEditor mold = edit(path);
        ASSERT_OK(mold.revert(id_at(id), "speed"));
        ASSERT_OK(mold.save());
        ASSERT_OK(scene.reload(path));
    }
    EXPECT_EQ(boss[speed].get_or(0.0), 1.0);
}

TEST_F(SceneEditing, AnOverrideEqualToItsBaseSurvivesAChangeOfTheBase) {
    SceneEditor level = edit();
    ASSERT_OK(level.set(id_at("a4/b1"), "speed", 2.0));
    ASSERT_OK(level.save());
    replace_in("bat.mold", "2.0", "8.0");
    const Scene scene = load();
    EXPECT_EQ(ron_at(scene, "a4/b1", "speed"), "2.0");
    EXPECT_EQ(ron_at(scene, "a3/b1", "speed"), "8.0");
}

TEST_F(SceneEditing, OverridesAndChildrenReturnWithTheirPieceOrMold) {
    for (const bool whole_mold : {false, true}) {
        put_pieces("bat.mold", R"((id: "1", type: "sprite"))");
        if (whole_mold) {
            ASSERT_OK(files.remove("bat.mold"));
        }
        SceneEditor level = edit();
        EXPECT_FALSE(level.scene().find("d1").parent());
        ASSERT_OK(level.rename({0xa4}, whole_mold ? "One" : "Two"));
        if (whole_mold) {
            EXPECT_EQ(must(level.prune()), 0U);
        }
        ASSERT_OK(level.save());
        put_pieces("bat.mold", bat_pieces);
        const Scene scene = load();
        EXPECT_EQ(scene.find("d1").parent(), scene.find("a3/b1/f1"));
        EXPECT_EQ(ron_at(scene, "a3/b1/f1", "layer"), "7");
    }
}

TEST_F(SceneEditing, OneEditChangesOneLineOfAMessyFile) {
    const auto messy = [](const std::string& speed) {
        return "\xEF\xBB\xBF// top\r\n(\r\n\tversion: 1,\r\n\tpieces: [\r\n\t\t(\r\n\t\t\tid: "
               "\"A\", "
               "type: \"sprite\", odd: 0x1F,\r\n\t\t\tprops: (\r\n" +
               speed + "\t\t\t\tfuture: [1,2] , /* kept */\r\n\t\t\t),\r\n\t\t),\r\n\t]\r\n)";
    };
    const std::string original = messy("\t\t\t\tspeed: 2.50, // fast\r\n");
    put("a.level", original);
    SceneEditor level = edit("a.level");
    ASSERT_OK(level.scene().set(level.scene().find("a"), level.scene().key("layer"), 4));
    ASSERT_OK(level.scene().spawn("bat.mold"));
    ASSERT_OK(level.save());
    EXPECT_EQ(bytes("a.level"), original);
    ASSERT_OK(level.set({0xa}, "speed", 0.1F));
    ASSERT_OK(level.save());
    EXPECT_EQ(bytes("a.level"), messy("\t\t\t\tspeed: 0.1, // fast\r\n"));
    ASSERT_OK(level.set({0xa}, "speed", 1.0));
    EXPECT_EQ(level.text(), messy(""));
}

TEST_F(SceneEditing, AUtf16FileIsSavedAsItCame) {
    ASSERT_OK(replace_text(files, "cave.level", scene_file(cave_pieces), Encoding::utf16_le));
    std::string expected = bytes("cave.level");
    expected[expected.find('7')] = '8';
    SceneEditor level = edit();
    ASSERT_OK(level.set(id_at("a3/b1/f1"), "layer", 8));
    ASSERT_OK(level.save());
    EXPECT_EQ(bytes("cave.level"), expected);
}

TEST_F(SceneEditing, UndoingEachEditRestoresEveryByte) {
    SceneEditor level = edit();
    for (const char* address : {"a4", "a4/b2/f2", "a3/b1", "a3/b2", "d1"}) {
        ASSERT_OK(level.set(id_at(address), "max-hp", "\"), oops"));
        EXPECT_EQ(level.scene().find(address)[level.scene().key("max-hp")].get_or(""), "\"), oops");
        ASSERT_OK(level.revert(id_at(address), "max-hp"));
    }
    ASSERT_OK(level.remove(id_at("a3/b1")));
    EXPECT_FALSE(level.scene().find("d1"));
    ASSERT_OK(level.restore(id_at("a3/b1")));
    ASSERT_OK(level.remove(must(level.place(id_at("a4/b1"), "fire.mold"))));
    EXPECT_EQ(level.text(), bytes("cave.level"));
    EXPECT_FALSE(level.has_unsaved_changes());
}

TEST_F(SceneEditing, LevelsMoldsAndVariantsAreCreatedFromNothing) {
    const Project game = project();
    SceneEditor owl = must(SceneEditor::create_mold(game, "new/owl.mold", "sprite"));
    ASSERT_OK(owl.rename((*owl.scene().roots().begin()).id(), "Owl"));
    const PieceId beak = must(owl.add({}, "sprite", "Beak"));
    ASSERT_OK(owl.save());
    SceneEditor snowy = must(SceneEditor::create_variant(game, "snowy.mold", "new/owl.mold"));
    ASSERT_OK(snowy.rename(beak, "Bill"));
    ASSERT_OK(snowy.save());
    SceneEditor level = must(SceneEditor::create_level(game, "new/a.level"));
    ASSERT_OK(level.place(must(level.add({}, "group", "Tree")), "snowy.mold"));
    ASSERT_OK(level.save());
    EXPECT_EQ(outline(load("new/a.level").roots()), "Tree(Owl(Bill))");
    EXPECT_EQ(codes_of(inspect("new/a.level")), "");
    EXPECT_EQ(SceneEditor::create_level(game, "cave.level").error().code, "io-exists");
}

TEST_F(SceneEditing, ADuplicateHasNewIdsAndRefsIntoItself) {
    SceneEditor level = edit();
    const Scene& scene = level.scene();
    const std::string twin = to_string(must(level.duplicate({0xa3})));
    EXPECT_EQ(outline(scene.find(twin).children()), outline(scene.find("a3").children()));
    const Piece hat = *scene.find(twin + "/b1/f1").children().begin();
    EXPECT_EQ(hat[scene.key("target")].target(), scene.find(twin + "/b2"));
    ASSERT_OK(level.remove(id_at(twin)));
    EXPECT_EQ(level.text(), bytes("cave.level"));
}

TEST_F(SceneEditing, ADuplicateKeepsItsCommentsAndTheOrderOfItsFields) {
    const auto piece = [](const std::string& id) {
        return "        // above\n        (props: (target: Ref(\"" + id + "\")), /* in */ id: \"" +
               id + "\", type: \"sprite\"), // beside";
    };
    put_pieces("a.level", piece("a"));
    SceneEditor level = edit("a.level");
    const std::string twin = to_string(must(level.duplicate({0xa})));
    EXPECT_EQ(level.text(), scene_file(piece("a") + '\n' + piece(twin)));
}

TEST_F(SceneEditing, AnEditReplacesTheValueThatADragLeftInTheScene) {
    SceneEditor level = edit();
    Scene& scene = level.scene();
    const Piece boss = scene.find("a3/b2");
    ASSERT_OK(scene.set(boss, scene.key("layer"), 9));
    ASSERT_OK(scene.set(boss, scene.key("speed"), 6.5));
    EXPECT_FALSE(level.set(boss.id(), "speed", "fast"));
    EXPECT_EQ(ron_at(scene, "a3/b2", "speed"), "6.5");
    ASSERT_OK(level.set(boss.id(), "speed", 7.0));
    EXPECT_EQ(ron_at(scene, "a3/b2", "speed"), "7.0");
    EXPECT_EQ(level.last_update().changed, std::vector<PieceId>{boss.id()});
    ASSERT_OK(scene.set(boss, scene.key("speed"), 8.0));
    ASSERT_OK(level.revert(boss.id(), "speed"));
    EXPECT_EQ(ron_at(scene, "a3/b2", "speed"), "4.0");
    EXPECT_EQ(ron_at(scene, "a3/b2", "layer"), "9");
}

TEST_F(SceneEditing, ARefThatWasReadFromTheSceneCanBeSetInAMold) {
    SceneEditor room = edit("room.mold");
    ASSERT_OK(room.set({0xb2}, "target", ron(ron_at(room.scene(), "b1", "target"))));
    ASSERT_OK(room.save());
    const Scene scene = load();
    EXPECT_EQ(scene.find("a4/b2")[scene.key("target")].target(), scene.find("a4/b2/f1"));
}

TEST_F(SceneEditing, AnIdInPlaceOfAnAddressFollowsDuplicatingAndApplying) {
    replace_in("cave.level", "a3/b1/f1", to_string(id_at("a3/b1/f1")));
    const std::string boss = to_string(id_at("a3/b2"));
    replace_in("cave.level", "a3/b2", boss);
    replace_in("cave.level", "layer: 7", "target: Ref(\"" + boss + "\")");
    SceneEditor level = edit();
    const Scene& scene = level.scene();
    const Key target = scene.key("target");
    const std::string twin = to_string(must(level.duplicate({0xa3})));
    const Piece hat = *scene.find(twin + "/b1/f1").children().begin();
    EXPECT_EQ(hat.name(), "Hat");
    EXPECT_EQ(hat[target].target(), scene.find(twin + "/b2"));
    ASSERT_OK(level.apply_override(id_at("a3/b1/f1"), "target", "room.mold"));
    EXPECT_EQ(scene.find("a4/b1/f1")[target].target(), scene.find("a4/b2"));
}

TEST_F(SceneEditing, MoldsMadeWithOneSeedHaveDifferentIds) {
    const Project game = project();
    ASSERT_OK(must(SceneEditor::create_mold(game, "owl.mold", "sprite", {1})).save());
    ASSERT_OK(must(SceneEditor::create_variant(game, "snowy.mold", "owl.mold", {1})).save());
    EXPECT_EQ(codes_of(inspect("snowy.mold")), "");
}

TEST_F(SceneEditing, CyclesAndOutwardRefsAreRefusedWithNothingChanged) {
    SceneEditor level = edit();
    EXPECT_EQ(level.reparent({0xa3}, {0xd1}).error().code, "parent-cycle");
    EXPECT_EQ(level.reparent(id_at("a3/b1"), {}).error().code, "inherited-piece");
    EXPECT_EQ(level.set({0xd1}, "speed", "fast").error().code, "wrong-kind");
    EXPECT_FALSE(level.set({0xd1}, "not a name", 1));
    EXPECT_FALSE(level.has_unsaved_changes());
    ASSERT_OK(level.set(id_at("a3/b1"), "target", ron("Ref(\"d1\")")));
    const std::string text(level.text());
    EXPECT_EQ(level.apply_override(id_at("a3/b1"), "target", "room.mold").error().code,
              "outward-ref");
    EXPECT_EQ(level.text(), text);

    SceneEditor bat = edit("bat.mold");
    EXPECT_EQ(bat.place({}, "room.mold").error().code, "mold-cycle");
    EXPECT_EQ(bat.place({}, "bat.mold").error().code, "mold-cycle");
    EXPECT_EQ(bat.set({1}, "target", ron("Ref(\"a3\")")).error().code, "outward-ref");
    EXPECT_EQ(bat.remove({1}).error().code, "mold-root");
    EXPECT_FALSE(bat.has_unsaved_changes());
}

TEST_F(SceneEditing, ApplyingRewritesRefsClearsTheLayersBetweenAndSavesTheMoldFirst) {
    struct Watched : ForwardingFileSystem {
        using ForwardingFileSystem::ForwardingFileSystem;
        Result<> rename(std::string_view from, std::string_view to) override {
            (order += path::name(to)) += " ";
            return ForwardingFileSystem::rename(from, to);
        }
        std::string order;
    } watched(files);
    options.files = &watched;
    SceneEditor level = edit();
    ASSERT_OK(level.set(id_at("a3/b2"), "target", ron("Ref(\"a3/b2/f1\")")));
    ASSERT_OK(level.apply_override(id_at("a3/b2"), "target", "bat.mold"));
    ASSERT_OK(level.apply_override(id_at("a3/b2"), "speed", "bat.mold"));
    ASSERT_OK(level.save());
    EXPECT_EQ(watched.order, "bat.mold fire.mold room.mold cave.level ");
    const Scene scene = load();
    EXPECT_EQ(scene.find("a4/b2")[scene.key("target")].target(), scene.find("a4/b2/f1"));
    EXPECT_EQ(ron_at(scene, "a4/b1", "speed"), "5.0");
    EXPECT_EQ(scene.explain(scene.find("a3/b2"), scene.key("speed")).size(), 2U);
}

TEST_F(SceneEditing, UnpackingChangesNoPieceAndKeepsInnerCopies) {
    SceneEditor level = edit();
    const Buffer before = must(level.scene().to_resolved_ron());
    ASSERT_OK(level.unpack({0xa3}));
    EXPECT_EQ(must(level.scene().to_resolved_ron()).view(), before.view());
    EXPECT_EQ(codes_of(level.scene().warnings()), "");
    EXPECT_EQ(level.scene().find("a3").mold(), "");
    EXPECT_EQ(level.scene().find("a3/b2").mold(), "fire.mold");
    EXPECT_FALSE(level.scene().find("a3/b2").is_inherited());
}

TEST_F(SceneEditing, DanglingOverridesBlockUnpackingUntilTheyArePruned) {
    replace_in("cave.level", "\"b2\":", "\"b9\": (name: \"x\"),\n                \"b2\":");
    SceneEditor level = edit();
    EXPECT_EQ(level.unpack({0xa3}).error().code, "dangling-override");
    EXPECT_EQ(must(level.prune()), 1U);
    EXPECT_EQ(level.text(), scene_file(cave_pieces));
    EXPECT_OK(level.unpack({0xa3}));
}

TEST_F(SceneEditing, AHandleDoesWhatItsIdDoes) {
    const auto edited = [&](const auto& at) {
        SceneEditor level = edit();
        const auto piece = [&](const char* address) { return at(level.scene().find(address)); };
        const PieceId added = must(level.add(piece("a3/b1"), "group", "Nest"));
        EXPECT_OK(level.place(piece("d1"), "bat.mold", "Pet"));
        EXPECT_OK(level.duplicate(piece("d1")));
        EXPECT_OK(level.remove(piece("a4/b1")));
        EXPECT_OK(level.rename(piece("a3"), "Attic"));
        EXPECT_OK(level.reparent(piece("d1"), piece("a4")));
        EXPECT_OK(level.reparent(added, piece("d1")));
        EXPECT_OK(level.reparent(piece("a3"), added));
        EXPECT_OK(level.reparent(piece("d1"), {}));
        EXPECT_OK(level.set(piece("d1"), "layer", 3));
        EXPECT_OK(level.revert(piece("d1"), "target"));
        EXPECT_OK(level.apply_override(piece("a3/b2"), "speed", "room.mold"));
        EXPECT_OK(level.unpack(piece("a3")));
        EXPECT_OK(level.replace_mold(piece("a3/b1"), "fire.mold"));
        return std::string(level.text());
    };
    EXPECT_EQ(edited([](Piece piece) { return piece; }),
              edited([](Piece piece) { return piece.id(); }));
}

TEST_F(SceneEditing, AHandleThatIsNotInTheSceneIsNeverTheTop) {
    SceneEditor level = edit();
    Scene& scene = level.scene();
    const Scene other = load();
    const Piece hat = scene.find("d1");
    const Piece destroyed = scene.find("a4");
    ASSERT_TRUE(scene.destroy(destroyed));
    for (const Piece missing : {scene.find("a3/b9"), destroyed, other.find("a3")}) {
        for (const Diagnostic& error :
             {Diagnostic(level.add(missing, "group").error()),
              level.place(missing, "bat.mold").error(), level.duplicate(missing).error(),
              level.remove(missing).error(), level.rename(missing, "x").error(),
              level.reparent(hat, missing).error(), level.reparent(hat.id(), missing).error(),
              level.reparent(missing, hat).error(), level.reparent(missing, {}).error(),
              level.set(missing, "layer", 1).error(), level.revert(missing, "layer").error(),
              level.replace_mold(missing, "bat.mold").error(),
              level.apply_override(missing, "layer", "room.mold").error(),
              level.unpack(missing).error()}) {
            EXPECT_EQ(error.code, "missing-piece");
        }
    }
    EXPECT_FALSE(level.has_unsaved_changes());
    EXPECT_EQ(SceneEditor().remove(hat).error().code, "no-project");
}

// Gives bat.mold and cave.level each a header, and the property `reach` in one of them.
class EditingAcrossHeaders : public Game {
protected:
    static std::string header(const std::string& extension) {
        return extension.empty() ? "" : "#![enable(" + extension + ")]\n";
    }
    SceneEditor with(const std::string& mold_extension, const std::string& mold_props,
                     const std::string& level_extension, const std::string& level_props) {
        put("bat.mold", header(mold_extension) + scene_file(R"((id: "1", type: "sprite"),
                (id: "2", parent: "1", type: "sprite", props: ()" +
                                                            mold_props + "))"));
        put("cave.level", header(level_extension) + scene_file(R"((id: "b", type: "sprite"),
                (id: "a", mold: (path: "bat.mold"), overrides: {"2": (props: ()" +
                                                               level_props + "))})"));
        return edit();
    }
};

TEST_F(EditingAcrossHeaders, AValueThatCouldChangeItsMeaningStaysWhereItIs) {
    struct Move {
        std::string from, to, value;
    };
    for (const auto& [from, to, value] : {Move{"unwrap_newtypes", "", "5.0"},
                                          {"", "unwrap_newtypes", "[Metres(5.0)]"},
                                          {"unwrap_variant_newtypes", "", "Circle(radius: 1.0)"},
                                          {"unwrap_variant_newtypes", "", "Some(radius: 1.0)"},
                                          {"", "unwrap_variant_newtypes", "Some((radius: 1.0))"},
                                          {"", "explicit_struct_names", "(radius: 1.0)"}}) {
        SCOPED_TRACE(value);
        SceneEditor level = with(from, "reach: " + value, to, "");
        const Value written = level.scene().find("a/2")[level.scene().key("reach")].value();
        EXPECT_EQ(level.set({0xb}, "reach", written).error().code, "extension-mismatch");
        const Diagnostic error = level.unpack({0xa}).error();
        EXPECT_EQ(error.code, "extension-mismatch");
        EXPECT_EQ(error.place.file, "bat.mold");
        EXPECT_FALSE(level.has_unsaved_changes());

        level = with(to, "", from, "reach: " + value);
        EXPECT_EQ(level.apply_override(id_at("a/2"), "reach", "bat.mold").error().code,
                  "extension-mismatch");
        EXPECT_FALSE(level.has_unsaved_changes());

        level = with(from, "reach: " + value, from, "");
        EXPECT_OK(level.unpack({0xa}));
        EXPECT_OK(level.set({0xb}, "reach", ron(value)));
    }
}

TEST_F(EditingAcrossHeaders, AValueInTheFormOfTheDefaultOrOfTheOneThatItReplacesMoves) {
    SceneEditor level = with("unwrap_newtypes", "speed: 5.0, reach: 2.0", "", "reach: (3.0)");
    ASSERT_OK(level.unpack({0xa}));
    EXPECT_EQ(ron_at(level.scene(), "a/2", "speed"), "5.0");

    level = with("", "reach: 2.0", "unwrap_newtypes", "reach: 3.0");
    EXPECT_OK(level.apply_override(id_at("a/2"), "reach", "bat.mold"));
    level = with("", "reach: (2.0)", "unwrap_newtypes", "reach: 3.0");
    EXPECT_FALSE(level.apply_override(id_at("a/2"), "reach", "bat.mold"));
    level = with("unwrap_variant_newtypes", "reach: Some(x: 1)", "", "reach: Some((x: 2))");
    EXPECT_EQ(level.apply_override(id_at("a/2"), "reach", "bat.mold").error().code,
              "extension-mismatch");
}

TEST_F(SceneEditing, SavingNeverOverwritesSomeoneElsesChange) {
    SceneEditor level = edit();
    ASSERT_OK(level.apply_override(id_at("a3/b2"), "speed", "room.mold"));
    EXPECT_EQ(level.scene().reload("room.mold").error().code, "unsaved-changes");
    const std::string room = bytes("room.mold");
    replace_in("cave.level", "Hall", "Theirs");
    EXPECT_EQ(level.save().error().code, "file-changed");
    EXPECT_EQ(bytes("room.mold"), room);
    EXPECT_NE(bytes("cave.level").find("Theirs"), std::string::npos);
}

}  // namespace
}  // namespace rondo::test
