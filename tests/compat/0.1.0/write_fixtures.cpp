// Wrote fixtures/, linked with release 0.1.0. It is kept to show what is in those files and how it
// got there. What a later release writes is no substitute for them.
//
//     write_fixtures NEW_FOLDER
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>

#include <rondo/asset_scan.h>
#include <rondo/files.h>
#include <rondo/format.h>
#include <rondo/mexp/save.h>
#include <rondo/path.h>
#include <rondo/save_dump.h>
#include <rondo/save_file.h>
#include <rondo/scene_editor.h>
#include <rondo/scene_state.h>

namespace {

constexpr std::uint32_t game_version = 3;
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

void put_formatted(std::string_view name, std::string_view text) {
    put(name, must(rondo::format(must(rondo::parse(text)))).view());
}

void put_with_dump(const std::string& name, std::string_view bytes,
                   const rondo::SlotLayout* layout = nullptr) {
    put("saves/" + name, bytes);
    put("dumps/" + name + ".ron", must(rondo::dump_save(bytes, {.layout = layout})).view());
}

rondo::PieceId named(const rondo::Scene& scene, std::string_view name) {
    for (const rondo::Piece piece : scene.pieces()) {
        if (piece.name() == name) return piece.id();
    }
    std::exit(1);
}

std::string ref_to(rondo::PieceId piece) { return "Ref(\"" + rondo::to_string(piece) + "\")"; }

void write_molds(const rondo::Project& project) {
    auto bat = must(rondo::SceneEditor::create_mold(project, "molds/bat.mold", "enemy", {1}));
    const rondo::PieceId body = (*bat.scene().roots().begin()).id();
    must(bat.rename(body, "Bat"));
    must(bat.set(body, "speed", 1.5));
    const rondo::PieceId wings = must(bat.add({}, "sprite", "Wings"));
    must(bat.set(wings, "image", rondo::ron(R"((id: "", path: "sprites/wings.png"))")));
    must(bat.save());

    auto fire = must(
        rondo::SceneEditor::create_variant(project, "molds/fire_bat.mold", "molds/bat.mold", {2}));
    const rondo::PieceId fire_body = (*fire.scene().roots().begin()).id();
    must(fire.rename(fire_body, "Fire bat"));
    must(fire.set(fire_body, "speed", 2.0));
    must(fire.set(fire_body, "mood", rondo::ron("Angry(since: 3)")));
    must(fire.set(named(fire.scene(), "Wings"), "tags", rondo::ron(R"(["burning"])")));
    must(fire.add({}, "sprite", "Flame"));
    must(fire.save());

    auto room = must(rondo::SceneEditor::create_mold(project, "molds/room.mold", "group", {3}));
    must(room.rename((*room.scene().roots().begin()).id(), "Room"));
    const rondo::PieceId boss = must(room.place({}, "molds/fire_bat.mold", "Guard"));
    must(room.set(boss, "speed", 2.5));
    must(room.set(must(room.add({}, "door", "Gate")), "target", rondo::ron(ref_to(boss))));
    must(room.add({}, "sprite", "Torch"));
    must(room.add({}, "sprite", "Rubble"));
    must(room.save());
}

void write_level(const rondo::Project& project) {
    auto cave = must(rondo::SceneEditor::create_level(project, "levels/cave.level", {4}));
    const rondo::PieceId top = must(cave.add({}, "group", "Cave"));
    const rondo::PieceId hall = must(cave.place(top, "molds/room.mold", "Hall"));
    must(cave.set(hall, "position", rondo::ron("(640.0, -8.5)")));
    const rondo::PieceId boss = named(cave.scene(), "Guard");
    must(cave.rename(boss, "Boss"));
    must(cave.set(boss, "speed", 3.0));
    must(cave.set(boss, "stats", rondo::ron(R"((armour: 4, drops: {"gold": 25}))")));
    must(cave.set(named(cave.scene(), "Torch"), "active", false));
    must(cave.remove(named(cave.scene(), "Rubble")));
    must(cave.add(boss, "sprite", "Crown"));
    const rondo::PieceId lever = must(cave.add(top, "door", "Lever \"é\""));
    must(cave.set(lever, "target", rondo::ron(ref_to(named(cave.scene(), "Gate")))));
    must(cave.place({}, "molds/bat.mold", "Scout"));
    must(cave.save());
}

// Returns the state of a game played in its level.
std::string write_project() {
    put_formatted("project/project.ron", R"((
        version: 1,
        ignore: ["*.psd"],
        types: {
            "group": (position: (0.0, 0.0)),
            "sprite": (image: None, tags: [], tint: (1.0, 1.0, 1.0, 1.0), scale: (1.0, 1.0, 1.0)),
            "door": (open: false, target: None),
            "enemy": (position: (0.0, 0.0), speed: 1.0, health: 10, cry: "", mood: Calm,
                      stats: (armour: 0, drops: {})),
        },
    ))");
    put("project/sprites/wings.png", "stands for a picture\n");
    put("project/sprites/wings.psd", "stands for its ignored source\n");
    put("project/text/intro.txt", "Hashed as if\r\nits lines ended in LF.\r\n");

    const std::string root = folder + "/project";
    write_molds(must(rondo::Project::open(root)));
    write_level(must(rondo::Project::open(root)));
    const std::string manifest = folder + "/manifest.ron";
    rondo::FileSystem& files = rondo::native_file_system();
    const auto plan =
        must(rondo::plan_scan(files, root, {.manifest = manifest, .update_cache = false}));
    for (const rondo::Result<>& result : rondo::apply_scan(files, plan)) must(result);

    rondo::Scene cave = must(must(rondo::Project::open(root)).load("levels/cave.level"));
    put("resolved/cave.ron", must(cave.to_resolved_ron()).view());

    const auto set = [&](rondo::PieceId piece, const char* key, const rondo::PropertyValue& value) {
        must(cave.set(cave.find(piece), cave.key(key), value));
    };
    cave.set_id_generator({5});
    const rondo::PieceId boss = named(cave, "Boss");
    set(boss, "health", -7);
    set(boss, "speed", 0.25);
    set(boss, "position", std::array{64.0, 32.5});
    set(boss, "cry", "Grr \"é\"");
    set(boss, "mood", rondo::PropertyValue::from_ron("Fleeing(2)"));
    set(named(cave, "Crown"), "scale", std::array{1.0, 2.0, 3.0});
    set(named(cave, "Crown"), "tint", std::array{0.5, 0.25, 0.0, 1.0});
    set(named(cave, "Gate"), "open", true);
    set(named(cave, "Flame"), "active", false);
    const rondo::Piece young = must(cave.spawn("molds/bat.mold", cave.find(named(cave, "Hall"))));
    set(young.id(), "health", 1);
    set(named(cave, "Gate"), "target", young);
    must(cave.spawn("molds/fire_bat.mold"));
    cave.destroy(cave.find(named(cave, "Scout")));
    put("resolved/cave_played.ron", must(cave.to_resolved_ron()).view());
    return std::string(must(rondo::encode_scene_state(cave.changes(), game_version)).view());
}

void write_saves(const std::string& state) {
    put_formatted("saves/slots.ron", R"((
        slot_count: 16,
        slots: [
            (name: "gold"),
            (name: "hearts", was: "health"),
            (name: "chests", at: 8, count: 4, slots: [(name: "cave_chest", at: 3)]),
        ],
    ))");
    const auto layout = must(rondo::SlotLayout::from_ron(
        must(rondo::load_document(folder + "/saves/slots.ron")).root()));
    rondo::SlotBank bank = must(rondo::SlotBank::create(layout));
    bank.set(layout["gold"].first, 250);
    bank.set(layout["hearts"].first, -3);
    bank.set_flag(layout["chests"], 33, true);
    bank.set(layout["cave_chest"].first, 9);
    bank.set(15, INT32_MIN);
    const rondo::Buffer bank_bytes = must(bank.to_bytes(game_version));
    put_with_dump("bank.sav", bank_bytes.view(), &layout);
    put_with_dump("state.sav", state);

    rondo::LevelArchive archive;
    must(archive.store("bank", bank_bytes.view()));
    must(archive.store("plain", std::string_view("\0\xFF raw", 6), 0));
    must(archive.store("tower", std::string(300, 't'), 9));
    must(archive.store_live("cave", state));
    put_with_dump("archive.sav", must(archive.to_bytes(game_version)).view());

    rondo::SaveFile file(folder + "/saves/progress.sav", {.game_version = game_version});
    must(file.write(bank));
    bank.set(layout["gold"].first, 300);
    must(file.write(bank));
}

void write_mexp() {
    using rondo::mexp::EntityType;
    rondo::mexp::World world;
    world.width = 5;
    world.height = 2;
    world.island_map = {1, 1, 1, 0, 2, 1, 1, 1, 0, 2};
    world.height_map = {2, 2, 2, 0, 2, 2, 2, 2, 0, 2};
    world.ground = {0, 0, 0, 2, 1, 0, 0, 4, 2, 0};
    world.islands = {
        {.respawn = {0, 0, 2},
         .first = 1,
         .next = 2,
         .entities = {{EntityType::tree, {1, 1}, {1, 0, 2}},
                      {EntityType::horizontal_log, {1, 2}, {1, 1, 2}},
                      {EntityType::horizontal_log, {1, 3}, {2, 1, 2}}}},
        {.respawn = {4, 0, 2},
         .previous = 1,
         .entities = {{EntityType::sign, {2, 1}, {4, 1, 2}, {1, 0}}}},
    };
    world.strings = {{.pages = {"WELCOME", "PUSH LOGS"}}};
    world.checksums = {11, 22, 33, 44, 55};
    world.envelope = {.comment = "Two islands", .flags = rondo::mexp::Envelope::archived};
    put_with_dump("MEXPWORL.8xv", must(rondo::mexp::write_world(world)));

    rondo::mexp::Save save = must(rondo::mexp::Save::start(world));
    must(save.move(rondo::mexp::player_id, {0, 1, 2}));
    save.end_turn();
    must(save.change_type({1, 1}, EntityType::standing_log));
    save.end_turn();
    must(save.make_raft({1, 2}, {1, 3}));
    save.end_turn();
    put_with_dump("MEXPSAVE.8xv", save.bytes());
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    folder = argv[1];
    write_saves(write_project());
    write_mexp();
}
