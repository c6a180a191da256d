// Loops over pieces, while the scene changes under them.
#include <algorithm>
#include <random>

#include "game.h"

namespace rondo::test {
namespace {

using Looping = Game;

std::vector<Piece> listed(const PieceRange& range) {
    std::vector<Piece> pieces;
    for (const Piece piece : range) pieces.push_back(piece);
    return pieces;
}

constexpr std::string_view four_roots = R"((id: "1", type: "group"), (id: "2", type: "group"),
    (id: "3", type: "group"), (id: "4", type: "group"))";

TEST_F(Looping, GoesOnAfterItsPieceAndTheOneBeforeAreDestroyed) {
    put_pieces("cave.level", four_roots);
    Scene scene = load();
    std::string visited;
    for (const Piece piece : scene.pieces()) {
        visited += std::to_string(piece.id().value);
        if (piece.id() != PieceId{2}) continue;
        scene.destroy(scene.find("1"));
        scene.destroy(piece);
    }
    EXPECT_EQ(visited, "1234");
}

TEST_F(Looping, VisitsEverySurvivorOnceWhateverItDestroysAndSpawns) {
    std::mt19937 random(1);
    const Project game = project();
    for (int round = 0; round < 300; ++round) {
        Scene scene = must(game.load("cave.level"));
        const auto any_piece = [&] {
            const std::vector<Piece> all = listed(scene.pieces());
            return all.empty() ? Piece() : all[random() % all.size()];
        };
        const auto spawn = [&] {
            const Piece parent = random() % 3 == 0 ? Piece() : any_piece();
            ASSERT_OK(parent ? scene.spawn("fire.mold", parent) : scene.spawn("bat.mold"));
        };
        for (int i = 0; i < 10; ++i) spawn();
        const PieceRange ranges[] = {scene.pieces(), scene.roots(), any_piece().children()};
        const PieceRange range = ranges[round % 3];
        std::vector<Piece> survivors = listed(range);
        std::vector<Piece> visited;
        int changes_left = 12;
        for (const Piece piece : range) {
            ASSERT_TRUE(piece && std::ranges::count(visited, piece) == 0);
            ASSERT_EQ(std::ranges::count(listed(range), piece), 1);
            visited.push_back(piece);
            const Piece targets[] = {piece, piece.parent(), visited[random() % visited.size()]};
            for (; changes_left > 0 && random() % 3 != 0; --changes_left) {
                scene.destroy(random() % 4 == 0 ? any_piece() : targets[random() % 3]);
                if (random() % 2 == 0) spawn();
            }
        }
        std::erase_if(survivors, [](const Piece& piece) { return !piece; });
        std::erase_if(
            visited, [&](const Piece& piece) { return std::ranges::count(survivors, piece) == 0; });
        ASSERT_EQ(visited, survivors) << round;
    }
}

TEST_F(Looping, ARangeOutlastsItsFirstPieceAndAnIteratorItsScene) {
    PieceRange::Iterator copy;
    Scene scene = load();
    const PieceRange roots = scene.roots();
    copy = roots.begin();
    scene.destroy(*copy);
    EXPECT_EQ(outline(roots), "Hall(Bat(Wing) Fire(Wing(Flame)))");
    EXPECT_EQ((*++copy).name(), "Hall");
}

TEST_F(Looping, GoesOnAfterAnEditRemovesOrMovesItsPiece) {
    put_pieces("cave.level", four_roots);
    SceneEditor editor = edit();
    std::string visited;
    for (const Piece piece : editor.scene().roots()) {
        const PieceId id = piece.id();
        visited += std::to_string(id.value);
        if (id.value != 4) {
            ASSERT_OK(id.value == 2 ? editor.reparent(id, PieceId{4}) : editor.remove(id));
        }
    }
    EXPECT_EQ(visited, "1234");
}

}  // namespace
}  // namespace rondo::test
