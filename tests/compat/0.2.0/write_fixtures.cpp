// Wrote fixtures/, linked with release 0.2.0. It is kept to show what is in those files and how it
// got there. What a later release writes is no substitute for them.
//
//     write_fixtures NEW_FOLDER
#include <cstdio>
#include <cstdlib>
#include <string>

#include <rondo/files.h>
#include <rondo/path.h>
#include <rondo/project_names.h>
#include <rondo/save_dump.h>
#include <rondo/scene_editor.h>
#include <rondo/scene_state.h>
#include <rondo/write_schemas.h>

struct Item {
    int weight = 1;
};
RONDO_STRUCT((Item, doc("What can be carried")), (weight, alias("mass"), at_least(0), at_most(50)));

namespace {

std::string folder;

template <class T>
T must(rondo::Result<T> result) {
    if (!result) {
        std::fputs(rondo::to_string(result.error()).c_str(), stderr);
        std::exit(1);
    }
    if constexpr (!std::is_void_v<T>) return *std::move(result);
}

void put(std::string_view name, std::string_view bytes) {
    const std::string path = rondo::path::join(folder, name);
    must(rondo::make_folders(rondo::native_file_system(), rondo::path::parent(path)));
    must(rondo::replace_file(rondo::native_file_system(), path, bytes));
}

rondo::Project open_project() { return must(rondo::Project::open(folder + "/project")); }

void write_texts() {
    put("project/rondo.ron", R"((
    version: 1,
    format: (width: 80, indent: 2),
    include: ["*.shader"],
    ignore: ["/target/"],
    schemas: ["schemas"],
    types: {"/items/**": "game::Item"},
)
)");
    put("project/items/sword.ron", "(weight: 4)\n");
    put("project/project.ron", R"((
    version: 2,
    schemas: ["schemas"],
    properties: {"item": (schema: "game::Item", doc: "What it carries"), "glow": (saved: false)},
    types: {
        "actor": (at: (x: 0.0, y: 0.0), tags: [], bag: {}, glow: 0.0),
        "enemy": (health: 10, item: (weight: 1)),
    },
    includes: {"enemy": ["actor"]},
)
)");
    put("project/cave.level", R"((
    version: 1,
    pieces: [
        (id: "1", type: "actor", name: "Room"),
        (id: "2", parent: "1", mold: (path: "bat.mold")),
        (id: "3", type: "actor", name: "Key"),
        (id: "4", mold: (path: "bat.mold")),
    ],
)
)");
}

void write_patches() {
    const rondo::Project project = open_project();
    auto mold = must(rondo::SceneEditor::create_mold(project, "bat.mold", "enemy", {1}));
    const rondo::Piece body = *mold.scene().roots().begin();
    must(mold.set(body, must(project.path("at.y")), 2.0));
    must(mold.add_item(body, project.key("tags"), "flying"));
    must(mold.save());

    auto cave = must(rondo::SceneEditor::open(project, "cave.level"));
    for (const rondo::Piece bat : {cave.scene().find("2"), cave.scene().find("4")}) {
        must(cave.set(bat, must(project.path("at.x")), 1.5));
        must(cave.remove_item(bat, project.key("tags"), "flying"));
        must(cave.add_item(bat, project.key("tags"), "boss"));
    }
    must(cave.save());
}

std::string play() {
    rondo::Scene cave = must(open_project().load("cave.level"));
    cave.set_id_generator({5});
    const rondo::Piece bat = cave.find("2");
    must(cave.set(bat, cave.key("health"), 7));
    must(cave.set(bat, must(cave.path("at.y")), 0.1F));
    must(cave.remove(bat, cave.key("tags"), "boss"));
    must(cave.add(bat, cave.key("tags"), "hurt"));
    must(cave.add(bat, cave.key("bag"), "gold", 3));
    must(cave.rename(bat, "Ann"));
    must(cave.reparent(cave.find("3"), bat));
    must(cave.spawn_type("actor", bat));
    must(cave.clone(cave.find("4")));
    must(cave.clone(must(cave.spawn("bat.mold"))));
    return std::string(must(rondo::encode_scene_state(cave.changes())).view());
}

void update_the_game() {
    must(rondo::rename_property(open_project(), "health", "hp"));
    auto cave = must(rondo::SceneEditor::open(open_project(), "cave.level", {2}));
    must(cave.make_mold(cave.scene().find("1"), "room.mold"));
    must(cave.save());
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    folder = argv[1];
    write_texts();
    must(rondo::write_schemas<Item>(rondo::native_file_system(), folder + "/project/schemas",
                                    "game"));
    write_patches();
    const std::string state = play();
    put("saves/state.sav", state);
    put("dumps/state.sav.ron", must(rondo::dump_save(state)).view());

    update_the_game();
    rondo::Scene cave = must(open_project().load("cave.level"));
    put("resolved/cave.ron", must(cave.to_resolved_ron()).view());
    must(rondo::restore_scene_state(cave, state));
    put("resolved/cave_played.ron", must(cave.to_resolved_ron()).view());
}
