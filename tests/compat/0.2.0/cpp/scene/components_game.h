// The small project that the scene cases play and edit.
#pragma once

#include <rondo/memory_file_system.h>
#include <rondo/piece_bind.h>
#include <rondo/project.h>

#include "check.h"

namespace compat {

struct Point {
    float x = 0;
    float y = 0;
};
RONDO_STRUCT(Point, x, y);

struct Game {
    rondo::MemoryFileSystem files{{"project.ron", R"((version: 2, includes: {"enemy": ["actor"]},
            properties: {"hp": (schema: "Hp", was: ["health"], doc: "Hit points", saved: false)},
            types: {"actor": (at: (x: 0.0, y: 0.0), tags: [], bag: {}), "enemy": (hp: 10)}))"},
                                  {"more/Hp.schema.ron", "Schema(kind: I32)"},
                                  {"bat.mold", R"((version: 2, pieces: [
            (id: "1", type: "enemy", patch: (set: {"at.y": 2.0}, add: {"tags": ["flying"]})),
        ]))"},
                                  {"cave.level", R"((version: 2, pieces: [
            (id: "1", type: "actor"),
            (id: "2", parent: "1", mold: (path: "bat.mold"), patch: (set: {"at.x": 1.0})),
            (id: "3", parent: "1", type: "actor"),
        ]))"}};
    rondo::Project project =
        *rondo::Project::open("", {.files = &files, .schema_folders = {"more"}});
    rondo::Key at = project.key("at");
    rondo::Key x = *project.path("at.x");
    rondo::Key y = *project.path("at.y");
    rondo::Key tags = project.key("tags");
};

}  // namespace compat
