// The input chooses the changes in a save, sound or not. Restored into a level, they leave a scene
// that can be read, written, reloaded, and saved again to the same effect.
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "generator/random.h"
#include "rondo/memory_file_system.h"
#include "rondo/piece_bind.h"
#include "rondo/scene_state.h"
#include "support/scenes.h"

namespace {

using namespace rondo;

struct Sprite {
    float speed = 0;
    std::array<float, 2> position{};
    std::optional<PieceId> target{};
    std::string note{};
};
RONDO_STRUCT(Sprite, speed, position, target, note);

// Those of the level, those that a spawn may take, and those of the wings inside either.
PieceId any_piece(fuzz::Random& random) {
    const PieceId id{random.below(6)};
    return random.one_in(3) ? combine(id, {0xF}) : id;
}

PropertyValue any_value(fuzz::Random& random) {
    constexpr const char* texts[] = {"1",
                                     "-0.0",
                                     "(1, 2)",
                                     "(1, 2, 3)",
                                     "None",
                                     "a",
                                     "(b: [1])",
                                     "Some(Ref(\"2\"))",
                                     "Ref(\"1/f\")",
                                     "[Ref(\"\"), Ref(1)]",
                                     "(",
                                     "",
                                     "false // off",
                                     "\xEF\xBB\xBF 1",
                                     "\xFF",
                                     "#![enable(implicit_some)] 1"};
    switch (random.below(6)) {
        case 0:
            return random.one_in(2);
        case 1:
            return static_cast<std::int64_t>(random.bits());
        case 2:
            return std::array{1e300 * static_cast<double>(random.below(2)), 0.5};
        case 3:
            return random.pick(texts);
        default:
            return PropertyValue::from_ron(random.pick(texts));
    }
}

SceneChanges any_changes(fuzz::Random& random) {
    constexpr const char* paths[] = {"bat.mold", "./bat.mold",  "gone.mold",
                                     "a.level",  "../bat.mold", ""};
    constexpr const char* names[] = {"active", "speed",  "position", "target",
                                     "note",   "max-hp", "a b",      ""};
    constexpr const char* parts[] = {"position[0]",  "body.at",  "body.at.x",  "body.tags",
                                     "body.tags[0]", "body.bag", "body.bag.a", "body.bag[a].b",
                                     "body",         "a[",       "[\"a b\"]"};
    SceneChanges changes{.ids = {1}};
    for (int count = 0; count < 16; ++count) {
        const std::size_t choice = random.below(8);
        if (choice == 0) break;
        const PieceId piece = any_piece(random);
        if (choice == 1)
            changes.spawned.push_back({piece, any_piece(random), {{}, random.pick(paths)}});
        if (choice == 2) changes.changed.push_back({piece, random.pick(names), any_value(random)});
        if (choice == 3) changes.destroyed.push_back(piece);
        if (choice == 4) changes.renamed.push_back({piece, random.one_in(4) ? "\xFF" : "a name"});
        if (choice == 5) {
            changes.placed.push_back({static_cast<SceneChanges::Placement::How>(random.below(3)),
                                      piece,
                                      any_piece(random),
                                      random.below(3),
                                      random.one_in(4) ? "t" : "s",
                                      any_piece(random),
                                      {{}, random.one_in(2) ? "" : random.pick(paths)},
                                      any_piece(random)});
        }
        if (choice >= 6) {
            changes.patched.push_back({piece, random.pick(parts),
                                       static_cast<PatchAction>(random.below(3)),
                                       any_value(random)});
        }
    }
    return changes;
}

Scene restored_from(const Project& project, std::string_view save) {
    Result<Scene> scene = project.load("a.level");
    FUZZ_REQUIRE_WITH(scene, to_string(scene.error()));
    const auto warnings = restore_scene_state(*scene, save);
    FUZZ_REQUIRE_WITH(warnings, to_string(warnings.error()));
    return *std::move(scene);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    fuzz::Random random(fuzz::as_text(data, size));
    const Result<Buffer> save = encode_scene_state(any_changes(random));
    if (!save) return 0;

    MemoryFileSystem files{
        {"project.ron",
         R"((version: 1, types: {"s": (speed: 1.0, position: (0.0, 0.0), target: None,
                                  body: (at: (x: 0.0), tags: [], bag: {}))}))"},
        {"bat.mold", R"((version: 1, pieces: [(id: "1", type: "s", props: (target: Ref("f"))),
                                              (id: "f", parent: "1", type: "s")]))"},
        {"a.level", R"((version: 1, pieces: [(id: "1", mold: (path: "bat.mold")),
                                             (id: "2", parent: "1/f", type: "s")]))"}};
    const Project project = *Project::open("", {.files = &files});
    Scene scene = restored_from(project, save->view());
    fuzz::require_resolved_level_loads(project, scene);
    for (const Piece piece : scene.pieces()) {
        const Result<Sprite> sprite = read<Sprite>(piece);
        FUZZ_REQUIRE(!sprite || sprite->speed == piece[scene.key("speed")].get_or(-1.0F));
    }

    const std::string shape = fuzz::scene_shape(scene);
    const Result<Buffer> again = encode_scene_state(scene.changes());
    FUZZ_REQUIRE_WITH(again, to_string(again.error()));
    const Scene second = restored_from(project, again->view());
    FUZZ_REQUIRE(scene.reload("bat.mold"));
    for (const Scene* each : {&second, &std::as_const(scene)}) {
        const std::string found = fuzz::scene_shape(*each);
        FUZZ_REQUIRE_WITH(found == shape, found + "\n-- instead of --\n" + shape);
    }
    return 0;
}
