#include "naive_resolver.h"
#include "random_project.h"
#include "support/editing_history.h"

namespace rondo::test {
namespace {

class RandomProjects : public RandomProject {
protected:
    Result<> edit_at_random(SceneEditor& editor) {
        const Scene& scene = editor.scene();
        Addresses all;
        for (const Piece piece : scene.pieces()) all.push_back(to_string(piece.address()));
        const Piece piece = scene.find(one_of(all));
        const PieceId id = piece.id();
        const PieceId other = scene.find(one_of(all)).id();
        const auto [name, value] = property(all);
        const std::string mold = mold_path(below(mold_count));
        const auto status = [](const auto& result) { return result ? Result<>() : result.error(); };
        switch (below(12)) {
            case 0:
                return status(editor.add(other, "sprite", "new"));
            case 1:
                return status(editor.place(other, mold));
            case 2:
                return status(editor.duplicate(id));
            case 3:
                return editor.remove(id);
            case 4:
                return editor.rename(id, "renamed");
            case 5:
                return editor.reparent(id, other);
            case 6:
                return editor.set(id, name, ron(value));
            case 7:
                return editor.revert(id, name);
            case 8:
            case 9:
                return apply_and_compare(editor, piece, mold);
            default:
                return unpack_and_compare(editor, id);
        }
    }

    Result<> apply_and_compare(SceneEditor& editor, const Piece& piece, const std::string& mold) {
        if (!piece) return {};
        const std::vector<Key> keys = piece.keys();
        const Key key = keys[below(keys.size())];
        const std::string before = describe_property(piece[key]);
        Result<> done = editor.apply_override(piece.id(), key.name(), mold);
        EXPECT_EQ(describe_property(piece[key]), before);
        applied += done ? 1 : 0;
        return done;
    }

    Result<> unpack_and_compare(SceneEditor& editor, PieceId id) {
        EXPECT_OK(editor.prune());
        const std::string before = describe_scene(editor.scene());
        Result<> done = editor.unpack(id);
        EXPECT_EQ(describe_scene(editor.scene()), before) << editor.text();
        unpacked += done ? 1 : 0;
        return done;
    }

    int applied = 0;
    int unpacked = 0;
};

TEST_F(RandomProjects, ResolveAsTheNaiveResolverDoes) {
    for (unsigned seed = 0; seed < 100; ++seed) {
        make_project(seed);
        ASSERT_EQ(describe_scene(load()), describe_naively(files, "cave.level")) << "seed " << seed;
    }
}

TEST_F(RandomProjects, StillDoAfterEditsSavingAndReopening) {
    const std::string refusals =
        "missing-piece inherited-piece mold-root parent-cycle mold-cycle wrong-kind outward-ref "
        "missing-mold no-override not-a-copy not-a-level dangling-patch";
    for (unsigned seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        make_project(seed);
        SceneEditor level = edit();
        for (int round = 0; round < 2; ++round) {
            const std::string path = mold_path(below(mold_count));
            SceneEditor mold = must(SceneEditor::open(project(), path, {1 + below(1'000'000)}));
            for (int i = 0; i < 16; ++i) {
                const Result<> done = edit_at_random(i < 4 ? mold : level);
                ASSERT_NE(refusals.find(done.error().code), std::string::npos)
                    << to_string(done.error());
                if (i != 3) continue;
                ASSERT_OK(mold.save());
                ASSERT_OK(level.scene().reload(path));
            }
            ASSERT_OK(level.save());
            const std::string expected = describe_naively(files, "cave.level");
            ASSERT_EQ(describe_scene(level.scene()), expected);
            ASSERT_EQ(describe_scene(load()), expected);
        }
    }
    EXPECT_GT(applied, 0);
    EXPECT_GT(unpacked, 5);
}

class RandomHistories : public RandomProjects {
protected:
    // Its pieces replace some of its base's, and name some parents by IDs that a mold cannot find.
    void make_clashing_variant(const std::string& path) {
        const std::string base = mold_path(1 + below(mold_count - 1));
        const Scene scene = load(base);
        Addresses parents{"90"};
        Addresses ids{"91", "92", "93"};
        for (const Piece piece : scene.pieces()) {
            if (!piece.parent()) continue;
            parents.push_back(one_in(4) ? to_string(piece.id()) : to_string(piece.address()));
            if (piece.address().size() == 1 && !one_in(3)) ids.push_back(to_string(piece.id()));
        }
        std::string pieces = R"((id: "90", mold: (path: ")" + base + "\")),\n";
        for (const std::string& id : ids) {
            const std::string what =
                one_in(2) ? R"(type: "sprite")" : "mold: (path: \"" + mold_path(below(2)) + "\")";
            pieces += "(id: \"" + id + "\", parent: \"" + (one_in(2) ? "90" : one_of(parents)) +
                      "\", " + what + "),\n";
            parents.push_back(id);
        }
        put_pieces(path, pieces);
    }

    void expect_laws_to_hold(fuzz::EditingHistory::Game game, bool has_clashes = false) {
        for (unsigned seed = 0; seed < 24; ++seed) {
            make_project(seed);
            const Result<Walk> earlier = walk_folder(files, "made");
            for (const std::string& made : earlier->files) ASSERT_OK(files.remove("made/" + made));
            fuzz::Random random(seed);
            const char* path = seed % 4 == 3 ? "m3.mold" : "cave.level";
            if (has_clashes) make_clashing_variant(path = "variant.mold");
            ASSERT_EQ(fuzz::EditingHistory::run(files, path, random, game), "") << "seed " << seed;
        }
    }
};

TEST_F(RandomHistories, EqualAFreshLoadAfterEveryEditUndoAndRedo) {
    expect_laws_to_hold(fuzz::EditingHistory::Game::only_drags);
}

TEST_F(RandomHistories, HoldInAVariantThatReplacesPiecesOfItsBase) {
    expect_laws_to_hold(fuzz::EditingHistory::Game::plays, true);
}

TEST_F(RandomHistories, KeepWhatAGameChangesBetweenTheEdits) {
    expect_laws_to_hold(fuzz::EditingHistory::Game::plays);
}

}  // namespace
}  // namespace rondo::test
