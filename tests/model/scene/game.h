// A small project in memory, and ways to say what a scene holds.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rondo/memory_file_system.h"
#include "rondo/project.h"
#include "rondo/scene_editor.h"
#include "support/results.h"

namespace rondo::test {

inline PieceId id_at(std::string_view address) { return resolved_id(*parse_address(address)); }

inline std::string scene_file(std::string_view pieces) {
    return "(\n    version: 1,\n    pieces: [\n" + std::string(pieces) + "\n    ],\n)\n";
}

inline std::string codes_of(std::span<const Diagnostic> diagnostics) {
    std::string codes;
    for (const Diagnostic& each : diagnostics) (codes += codes.empty() ? "" : " ") += each.code;
    return codes;
}

// "Room(Bat(Wing) Coin)".
inline std::string outline(const PieceRange& pieces) {
    std::string text;
    for (const Piece piece : pieces) {
        (text += text.empty() ? "" : " ") += piece.name();
        if (!piece.children().empty()) text += "(" + outline(piece.children()) + ")";
    }
    return text;
}

inline std::string ron_at(const Scene& scene, std::string_view address, std::string_view property) {
    return scene.find(address)[scene.key(property)].to_ron();
}

inline constexpr std::string_view bat_pieces = R"(
        (id: "1", type: "sprite", name: "Bat", props: (speed: 2.0)),
        (id: "f1", parent: "1", type: "sprite", name: "Wing", props: (target: Ref("1"))),)";

inline constexpr std::string_view cave_pieces = R"(
        (
            id: "a3",
            mold: (path: "room.mold"),
            overrides: {
                "b1/f1": (props: (layer: 7)),
                "b2": (name: "Boss", props: (speed: 5.0)),
            },
        ),
        (id: "d1", parent: "a3/b1/f1", type: "sprite", name: "Hat", props: (target: Ref("a3/b2"))),
        (id: "a4", mold: (path: "room.mold"), name: "Hall"),)";

class Game : public ::testing::Test {
protected:
    Game() {
        put("project.ron", R"((version: 1, types: {
            "group": (position: (0.0, 0.0)),
            "sprite": (position: (0.0, 0.0), speed: 1.0, layer: 0, tags: [], target: None),
        }))");
        put_pieces("bat.mold", bat_pieces);
        put_pieces("fire.mold", R"(
        (id: "2", mold: (path: "bat.mold"), name: "Fire", props: (speed: 3.0)),
        (id: "f2", parent: "f1", type: "sprite", name: "Flame"),)");
        put_pieces("room.mold", R"(
        (id: "1", type: "group", name: "Room"),
        (id: "b1", parent: "1", mold: (path: "bat.mold"), props: (target: Ref("b2/f1"))),
        (id: "b2", parent: "1", mold: (path: "fire.mold"), props: (speed: 4.0)),)");
        put_pieces("cave.level", cave_pieces);
    }

    void put(std::string_view path, std::string_view text) { EXPECT_OK(files.put(path, text)); }
    void put_pieces(std::string_view path, std::string_view pieces) {
        put(path, scene_file(pieces));
    }
    std::string bytes(std::string_view path) { return std::string(read_file(files, path)->view()); }
    void replace_in(std::string_view path, std::string_view from, std::string_view to) {
        std::string text = bytes(path);
        ASSERT_NE(text.find(from), std::string::npos) << from;
        put(path, text.replace(text.find(from), from.size(), to));
    }

    // Each opens the project anew.
    Project project() { return must(Project::open("", options)); }
    Scene load(std::string_view path = "cave.level") { return must(project().load(path)); }
    SceneEditor edit(std::string_view path = "cave.level") {
        return must(SceneEditor::open(project(), path, {1}));
    }
    std::vector<Diagnostic> inspect(std::string_view path = "cave.level") {
        return project().inspect(must(load_document(files, path)));
    }

    MemoryFileSystem files;
    ProjectOptions options{.files = &files};
};

}  // namespace rondo::test
