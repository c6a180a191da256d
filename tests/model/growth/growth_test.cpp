// How a scene's memory grows with its input, and with time.
#include "counted_heap.h"
#include "model/scene/game.h"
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

TEST_F(Growth, TheMemoryLimitBoundsRestoringEveryKindOfChange) {
    SceneChanges copies;
    SceneChanges flags;
    SceneChanges texts;
    SceneChanges unapplied;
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
    }
    for (const SceneChanges* changes : {&copies, &flags, &texts, &unapplied})
        expect_bounded(*changes);
}

}  // namespace
}  // namespace rondo::test
