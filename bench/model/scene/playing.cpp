// What a running game pays for its components.
#include <array>

#include "peers/components.h"
#include "rondo/memory_file_system.h"
#include "rondo/piece_bind.h"
#include "rondo/project.h"

namespace rondo::bench {

RONDO_STRUCT(Vector3, x, y, z);

namespace {

struct Transform3 {
    Vector3 position;
    Vector3 rotation;
    Vector3 scale;
};
RONDO_STRUCT(Transform3, position, rotation, scale);

using Triple = std::array<float, 3>;

constexpr std::string_view component_types = R"((version: 2, types: {
    "unit": (
        transform: (position: (x: 0.0, y: 0.0, z: 0.0), rotation: (x: 0.0, y: 0.0, z: 0.0),
                    scale: (x: 1.0, y: 1.0, z: 1.0)),
        body: (place: (0.0, 0.0, 0.0), mass: 1.0),
        flat: (0.0, 0.0, 0.0), hp: 10, tags: [],
    ),
    "boss": (hp: 100),
}))";

// `0.mold` sets the scale, and each of ten variants above it patches another part of the transform.
struct ComponentProject {
    ComponentProject() {
        must(files.put("project.ron", component_types));
        put("0.mold", R"((id: "1", type: "unit", patch: (set: {"transform.scale.x": 2.5})))");
        for (int i = 1; i <= 10; ++i) {
            put(std::to_string(i) + ".mold", R"((id: "1", mold: (path: ")" + std::to_string(i - 1) +
                                                 R"(.mold"), patch: (set: {"transform.rotation.)" +
                                                 "xyz"[i % 3] + "\": " + std::to_string(i) +
                                                 ".0}))");
        }
    }
    void put(const std::string& path, const std::string& pieces) {
        must(files.put(path, "(version: 2, pieces: [" + pieces + "])"));
    }

    // A level of copies of the last variant, each with a position of its own.
    void load(std::size_t count) {
        std::string pieces;
        for (std::size_t i = 0; i < count; ++i) {
            const std::string x = std::to_string(start_of(i).x);
            const std::string triple = "(" + x + ", " + x + ", " + x + ")";
            pieces += "(id: \"" + to_string(PieceId{i + 1}) +
                      R"(", mold: (path: "10.mold"), props: (flat: )" + triple +
                      R"(), patch: (set: {"transform.position": (x: )" + x + ", y: " + x +
                      ", z: " + x + R"(), "body.place": )" + triple + "})),\n";
        }
        put("a.level", pieces);
        scene = must(must(Project::open("", {.files = &files})).load("a.level"));
        require(scene.warnings().empty(), "the level opens cleanly");
    }

    [[nodiscard]] std::vector<Piece> movers() const {
        std::vector<Piece> pieces;
        for (std::size_t i = 0; i < level_size; i += mover_spacing)
            pieces.push_back(scene.find({i + 1}));
        return pieces;
    }

    MemoryFileSystem files;
    Scene scene;
};

// A frame calls `work` with the scene, the key for `path`, and each mover.
template <class Work>
Side for_each_mover(std::string name, const char* path, Work work) {
    const auto prepare = [path, work] {
        auto game = std::make_unique<ComponentProject>();
        game->load(level_size);
        const std::vector<Piece> movers = game->movers();
        const Key key = must(game->scene.path(path));
        return [game = std::move(game), movers, key, work = work]() mutable {
            for (const Piece& piece : movers) work(game->scene, key, piece);
        };
    };
    return timed(std::move(name), prepare).per(mover_count);
}

Side move_struct() {
    return for_each_mover(
        "Rondo", "transform.position", [](Scene& scene, Key key, const Piece& piece) {
            Vector3 position;
            require(
                read_into(piece[key], position) && write_back(scene, piece, key, moved(position)),
                "it moves");
        });
}

Side move_tuple(std::string name, const char* path) {
    return for_each_mover(std::move(name), path, [](Scene& scene, Key key, const Piece& piece) {
        Triple from{};
        require(piece[key].read(from), "it has a position");
        const Vector3 to = moved({from[0], from[1], from[2]});
        require(scene.set(piece, key, Triple{to.x, to.y, to.z}).ok(), "it moves");
    });
}

Side set_one_leaf() {
    return for_each_mover("one leaf", "transform.position.x",
                          [at = Vector3{0.25F}, count = std::size_t{0}](
                              Scene& scene, Key key, const Piece& piece) mutable {
                              if (count++ % mover_count == 0) at = moved(at);
                              require(scene.set(piece, key, at.x).ok(), "the leaf is set");
                          });
}

enum class Differing : std::uint8_t { all, position };

Side set_transform(Differing differing) {
    const Transform3 in_files{{0.25F, 0.25F, 0.25F}, {9, 10, 8}, {inherited_scale, 1, 1}};
    return for_each_mover("Rondo", "transform",
                          [at = in_files, count = std::size_t{0}, differing](
                              Scene& scene, Key key, const Piece& piece) mutable {
                              if (count++ % mover_count == 0) {
                                  at.position = moved(at.position);
                                  if (differing == Differing::all)
                                      at = {at.position, at.position, at.position};
                              }
                              require(write_back(scene, piece, key, at).ok(),
                                      "the transform is set");
                          });
}

Side read_inherited() {
    const auto prepare = [] {
        auto game = std::make_unique<ComponentProject>();
        game->load(level_size);
        const std::vector<Piece> readers = game->movers();
        const Key key = must(game->scene.path("transform.scale.x"));
        return [game = std::move(game), readers, key] {
            double sum = 0;
            for (const Piece& piece : readers) sum += piece[key].get_or(0.0F);
            require(sum == inherited_scale * mover_count, "every read gives the mold's value");
        };
    };
    return timed("Rondo", prepare).per(mover_count);
}

void spawn_copies(Scene& scene) {
    const Key position = must(scene.path("transform.position"));
    for (std::size_t i = 0; i < spawn_count; ++i) {
        require(write_back(scene, *scene.spawn("0.mold"), position, start_of(i)).ok(),
                "a copy is placed");
    }
}

Side spawn_time() {
    const auto work = [] {
        ComponentProject game;
        game.load(0);
        return seconds_of([&] { spawn_copies(game.scene); });
    };
    return self_timed("Rondo", [work] { return work; }).per(spawn_count);
}

// With the index that a query builds.
Side spawn_memory() {
    const auto measure = [] {
        ComponentProject game;
        game.load(0);
        const std::size_t before = heap_in_use();
        spawn_copies(game.scene);
        require(game.scene.of_type("unit").size() == spawn_count, "the query finds every copy");
        return heap_in_use() - before;
    };
    return bytes("Rondo", measure).per(spawn_count);
}

Side visit_bosses(std::string name, std::size_t count) {
    return timed(std::move(name), [count] {
        auto game = std::make_unique<ComponentProject>();
        game->load(0);
        for (std::size_t i = 0; i < count; ++i) {
            must(game->scene.spawn_type(i % (count / 100) == 0 ? "boss" : "unit"));
        }
        keep(game->scene.of_type("boss"));
        const Key hp = game->scene.key("hp");
        return [game = std::move(game), hp] {
            int sum = 0;
            for (const Piece& boss : game->scene.of_type("boss")) sum += boss[hp].get_or(0);
            require(sum == 100 * 100, "every boss is visited");
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(scene, add_playing_rows) {
    const std::string move = "read and write a nested position, ";
    const Side flat = move_tuple("a flat tuple", "flat");
    const Side nested_tuple = move_tuple("Rondo", "body.place");
    rows.add(move + "a struct, against flecs by handle", move_struct(), flecs_move_by_handle(),
             at_most(1));
    rows.add(move + "a struct, against a flat tuple", move_struct(), flat, at_most(1.2));
    rows.add(move + "a tuple, against flecs by handle", nested_tuple, flecs_move_by_handle(),
             at_most(1));
    rows.add(move + "a tuple, against a flat tuple", nested_tuple, flat, at_most(1.2));
    rows.add(move + "a struct, against a query in flecs", move_struct(), flecs_move_by_query());
    rows.add("set a struct of nine floats that all differ", set_transform(Differing::all),
             set_one_leaf(), at_most(5));
    rows.add("set a struct of nine floats, of which three differ",
             set_transform(Differing::position), set_one_leaf(), at_most(5));
    rows.add("read a leaf through ten patched variants", read_inherited(), flecs_read_inherited(),
             at_most(1));
    rows.add("spawn a million copies and place them, time", spawn_time(), flecs_spawn(),
             at_most(1));
    rows.add("spawn a million copies and place them, memory", spawn_memory(),
             bytes("the limit", [] { return 80; }), at_most(1));
    rows.add("spawn a million copies and place them, memory against flecs", spawn_memory(),
             flecs_spawn_memory());
    rows.add("visit the 100 pieces of one type", visit_bosses("among 1,000,000", 1'000'000),
             visit_bosses("among 10,000", 10'000), at_most(2));
}

}  // namespace rondo::bench
