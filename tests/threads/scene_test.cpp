// Threads that share one scene that none of them changes, or one project.
#include "rondo/piece_bind.h"
#include "rondo/project.h"
#include "support/files.h"
#include "support/results.h"
#include "together.h"

namespace rondo::test {
namespace {

struct Placed {
    std::array<float, 2> position{};
};
RONDO_STRUCT(Placed, position);

Project open_platformer() {
    const Result<Project> project =
        Project::open(source_path("examples/platformer").generic_string());
    EXPECT_OK(project);
    return *project;
}

// With changes made at run time, so that every kind of layer is read.
Scene played_cave(const Project& project) {
    Result<Scene> scene = project.load("levels/cave.level");
    EXPECT_OK(scene);
    scene->set_id_generator({.state = 1});
    EXPECT_OK(scene->set(scene->find("20"), project.key("position"), std::array{1.5, 2.5}));
    EXPECT_OK(scene->spawn("molds/fire_bat.mold", scene->find("a1")));
    EXPECT_TRUE(scene->destroy(scene->find("c1")));
    return *std::move(scene);
}

std::string all_reads_of(const Scene& scene, const Piece& piece) {
    std::string out = to_string(piece.address());
    EXPECT_EQ(scene.find(out), piece);
    EXPECT_EQ(scene.find(piece.id()), piece);
    out.append(piece.name())
        .append(piece.type())
        .append(piece.mold())
        .append(piece.parent().name());
    for (const Piece child : piece.children()) out += child.is_active() ? "+" : "-";
    for (const Key key : piece.keys()) {
        out.append(key.name()).append(piece[key].to_ron()).append(piece[key].target().name());
        for (const PropertyLayer& layer : scene.explain(piece, key)) out += layer.value;
    }
    out += to_string(piece[scene.key("new to the project")].get<int>().error());
    return out + std::to_string(read<Placed>(piece)->position[0]);
}

std::string all_reads_of(const Scene& scene) {
    std::string out(scene.to_resolved_ron()->view());
    for (const Piece piece : scene.pieces()) out += all_reads_of(scene, piece);
    return out + std::to_string(scene.changes().changed.size());
}

TEST(SharedScene, ReadsTheSameOnEveryThread) {
    const Scene scene = played_cave(open_platformer());
    const std::vector<std::string> results = together([&] { return all_reads_of(scene); });
    expect_all_equal(results, all_reads_of(played_cave(open_platformer())));
    EXPECT_NE(results[0].find("Boss"), std::string::npos);
}

TEST(SharedProject, GivesEachThreadASceneOfItsOwnToChange) {
    const Project project = open_platformer();
    const auto play = [](const Project& from) {
        EXPECT_OK(from.assets());
        Scene scene = played_cave(from);
        EXPECT_OK(scene.reload("molds/bat.mold"));
        return all_reads_of(scene);
    };
    const std::vector<std::string> results = together([&] { return play(project); });
    expect_all_equal(results, play(open_platformer()));
}

}  // namespace
}  // namespace rondo::test
