// The small project that the scene cases play and edit.
#pragma once

#include <rondo/files.h>
#include <rondo/project.h>

#include "check.h"

namespace compat {

inline constexpr const char* cave_level = R"((
    version: 1,
    pieces: [
        (id: "1", type: "group", name: "Cave"), // the top
        (
            id: "a3",
            parent: "1",
            mold: (path: "bat.mold"),
            props: (speed: 3.0),
            overrides: {"2": (props: (active: false))},
        ),
        (id: "d1", parent: "1", type: "enemy", props: (target: Ref("a3/2"), tags: [Ref("1")])),
    ],
))";

inline constexpr const char* bat_mold = R"((
    version: 1,
    id: "000000000000000000000000000000b7",
    pieces: [
        (id: "1", type: "enemy", name: "Bat", props: (speed: 2.0, position: (1.0, 2.0))),
        (id: "2", parent: "1", type: "group", name: "Wings"),
    ],
))";

// Writes it to the folder `game` of `files`, and opens it.
inline rondo::Project make_game(rondo::FileSystem& files) {
    CHECK(rondo::make_folders(files, "game"));
    CHECK(rondo::replace_file(files, "game/project.ron", R"((version: 1, types: {
        "group": (position: (0.0, 0.0)),
        "enemy": (position: (0.0, 0.0), speed: 1.0, health: 10, cry: "", tags: [], target: None),
    }))"));
    CHECK(rondo::replace_file(files, "game/bat.mold", bat_mold));
    CHECK(rondo::replace_file(files, "game/cave.level", cave_level));
    const rondo::Result<rondo::Project> project = rondo::Project::open("game", {.files = &files});
    CHECK(project);
    return *project;
}

}  // namespace compat
