// A project whose pieces have nested components.
#pragma once

#include <array>
#include <map>

#include "model/scene/game.h"
#include "rondo/piece_bind.h"

namespace rondo::test {

struct Point {
    float x = 0;
    float y = 0;
};
RONDO_STRUCT(Point, x, y);

struct Transform {
    Point position;
    Point scale{1, 1};
};
RONDO_STRUCT(Transform, position, scale);

class ComponentGame : public Game {
protected:
    ComponentGame() {
        put("project.ron", R"((version: 2,
            properties: {"route": (saved: false)},
            types: {
                "actor": (transform: (position: (x: 0.0, y: 0.0), scale: (x: 1.0, y: 1.0)), tags: []),
                "enemy": (health: 10, route: [0], bag: {"gold": 0},
                          ai: (state: Idle, sight: 5, awake: false, cry: "", foe: None,
                               colour: (1.0, 1.0, 1.0, 1.0), marks: [1])),
                "item": (weight: 1),
            },
            includes: {"enemy": ["actor"], "item": ["actor"]}))");
        put_patched("goblin.mold", R"(
        (id: "1", type: "enemy", name: "Goblin", props: (health: 30, tags: ["green", "sleeping"]),
         patch: (set: {"transform.scale.x": 2.0, "bag.key": 1, "ai.foe": Ref("2")})),
        (id: "2", parent: "1", type: "item", name: "Sword", patch: (add: {"tags": [Ref("1")]})),)");
        put_patched("boss.mold", R"(
        (id: "1", mold: (path: "goblin.mold"), name: "Boss",
         patch: (remove: {"tags": ["sleeping"], "bag": ["key"]}, add: {"tags": ["boss"]})),)");
        put_patched("cave.level", R"(
        (id: "a", mold: (path: "goblin.mold"), patch: (set: {"transform.position.y": 4.0})),
        (id: "b", mold: (path: "boss.mold"), overrides: {"2": (patch: (set: {"weight": 9}))}),
        (id: "c", type: "actor", name: "Hero"),)");
    }

    void put_patched(std::string_view path, std::string_view pieces) {
        put_pieces(path, pieces);
        replace_in(path, "version: 1", "version: 2");
    }
    static std::string part_at(const Scene& scene, std::string_view address,
                               std::string_view path) {
        return scene.find(address)[must(scene.path(path))].to_ron();
    }
    // The paths and properties that the game has changed.
    static std::string changed_paths(const Scene& scene) {
        const SceneChanges changes = scene.changes();
        std::string paths;
        for (const SceneChanges::Set& set : changes.changed) paths += set.property + " ";
        for (const SceneChanges::Patch& patch : changes.patched) paths += patch.path + " ";
        return paths;
    }
};

}  // namespace rondo::test
