// Values that move at run time between files with different `#![enable(...)]` headers.
#include "game.h"
#include "rondo/piece_bind.h"

namespace rondo::test {
namespace {

struct Reach {
    double metres = 0;
};
RONDO_TUPLE(Reach, metres);

class MixedHeaders : public Game {
protected:
    MixedHeaders() {
        put("bat.mold",
            unwrapping + scene_file(R"((id: "1", type: "sprite", props: (reach: 5.0)))"));
        put_pieces("cave.level",
                   R"((id: "a", mold: (path: "bat.mold")), (id: "b", type: "group"))");
    }
    static double reach_at(const Scene& scene, std::string_view address) {
        return must(read<Reach>(scene.find(address)[scene.key("reach")])).metres;
    }
    Scene resolved(const Scene& scene) {
        return must(project().load(parsed(must(scene.to_resolved_ron()).view())));
    }

    const std::string unwrapping = "#![enable(unwrap_newtypes)]\n";
};

TEST_F(MixedHeaders, AValueThatIsCopiedToAnotherPieceIsReadAsItWas) {
    Scene scene = load();
    const Key reach = scene.key("reach");
    const PropertyValue copy = PropertyValue::from_value(scene.find("a")[reach].value());
    ASSERT_OK(scene.set(scene.find("b"), reach, copy));
    ASSERT_OK(scene.reload("cave.level"));
    EXPECT_EQ(reach_at(scene, "b"), 5.0);
}

TEST_F(MixedHeaders, ANumberThatTheGameSetsIsReadAsTheValueBeneathIt) {
    put("project.ron", unwrapping + R"((version: 1, types: {"group": (reach: 1.0)}))");
    Scene scene = load();
    for (const char* address : {"a", "b"}) {
        ASSERT_OK(scene.set(scene.find(address), scene.key("reach"), 7.0));
        EXPECT_EQ(reach_at(scene, address), 7.0);
        EXPECT_EQ(reach_at(resolved(scene), address), 7.0);
    }
}

TEST_F(MixedHeaders, TheResolvedLevelHasTheHeaderThatItsValuesNeed) {
    EXPECT_EQ(reach_at(resolved(load()), "a"), 5.0);
    // The default shows that `speed` is a plain number.
    replace_in("bat.mold", "reach", "speed");
    EXPECT_TRUE(must(load().to_resolved_ron()).view().starts_with("("));
}

TEST_F(MixedHeaders, ALevelIsNotResolvedIfNoHeaderSuitsAllItsValues) {
    replace_in("cave.level", "\"group\"", "\"group\", props: (reach: Reach(2.0))");
    const Diagnostic error = load().to_resolved_ron().error();
    EXPECT_EQ(error.code, "extension-mismatch");
    EXPECT_EQ(error.place.file, "cave.level");
}

TEST_F(MixedHeaders, AReloadThatChangesOnlyAHeaderListsThePiecesAsChanged) {
    Scene scene = load();
    replace_in("bat.mold", unwrapping, "");
    EXPECT_EQ(must(scene.reload("bat.mold")).changed, std::vector{id_at("a")});
}

}  // namespace
}  // namespace rondo::test
