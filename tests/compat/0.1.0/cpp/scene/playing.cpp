// Projects, scenes and pieces, as a game uses them.
#include <array>
#include <optional>
#include <utility>

#include <rondo/memory_file_system.h>
#include <rondo/piece.h>
#include <rondo/piece_bind.h>
#include <rondo/piece_id.h>
#include <rondo/project.h>
#include <rondo/scene.h>

#include "check.h"
#include "engine_files.h"
#include "game.h"

namespace game {

struct Enemy {
    std::array<float, 2> position{};
    int health = 0;
    std::optional<rondo::PieceId> target;
    int not_a_property = 5;
};
RONDO_STRUCT(Enemy, position, health, target, not_a_property);

}  // namespace game

namespace compat {

CASE(piece_ids_are_the_same_in_every_release) {
    constexpr rondo::PieceId copy{.value = 0xA3};
    static_assert(copy && !rondo::PieceId{} && copy == rondo::PieceId{0xA3});
    static_assert(copy < rondo::PieceId{0xA4});
    CHECK(rondo::parse_piece_id("A3") == copy && !rondo::parse_piece_id("0"));
    const rondo::Address address = {copy, {2}};
    CHECK(rondo::parse_address("a3/2") == address && !rondo::parse_address("a3/"));
    CHECK(rondo::to_string(copy) == "00000000000000a3");
    CHECK(rondo::to_string(address) == "00000000000000a3/0000000000000002");
    CHECK(rondo::combine({0xA3}, {2}).value == 0xFFBC737D7EBC75E8);
    CHECK(rondo::resolved_id(address) == rondo::combine(copy, {2}));

    rondo::IdGenerator ids{.state = 1};
    CHECK(ids.next().value == 0x910A2DEC89025CC1 && rondo::IdGenerator{}.next());
}

CASE(project_takes_options) {
    rondo::MemoryFileSystem files;
    const rondo::Project plain = make_game(files);
    CHECK(plain.root() == "game" && plain.warnings().empty());
    CHECK(rondo::Project::root_of("game/cave.level", files).ends_with("game"));
    const auto assets = plain.assets();
    REQUIRE(assets);
    CHECK((*assets)->path_of({0, 0xB7}) == "bat.mold");

    Heap heap;
    const auto project = rondo::Project::open(
        "game", rondo::ProjectOptions{
                    .files = &files,
                    .allocator = heap.allocator(),
                    .types = {{"coin", "(worth: 5)"},
                              rondo::TypeDefinition{.name = "gem", .defaults = "(worth: 9)"}},
                    .assets = *assets,
                    .max_pieces = 3,
                    .max_diagnostics = 1});
    const auto coins = project->load(parsed(R"((version: 1, pieces: [(id: "1", type: "coin")]))"));
    CHECK(coins->find("1")[project->key("worth")].get_or(0) == 5 && heap.live_bytes > 0);
    CHECK(fails_with(project->load("cave.level"), "too-many-pieces"));
    CHECK(any_has_code(
        project->inspect(
            parsed(R"((version: 1, pieces: [(id: "1", type: "a"), (id: "2", type: "b")]))")),
        "too-many-diagnostics"));

    CHECK(fails_with(rondo::Project().load("cave.level"), "no-project"));
    CHECK(fails_with(rondo::Project::open(scratch_path("none"), {}), "io-not-found"));
}

CASE(project_loads_from_a_pack) {
    ReadOnlyPack pack({{"game/cave.level", cave_level}, {"game/bat.mold", bat_mold}});
    const auto scene = rondo::Project::open("game", {&pack})->load(std::string("cave.level"));
    CHECK(scene);
    CHECK(scene->size() == 4);
}

CASE(faults_in_a_level_keep_their_codes) {
    rondo::MemoryFileSystem files;
    const rondo::Project project = make_game(files);
    CHECK(files.put("game/loop.mold",
                    R"((version: 1, pieces: [(id: "1", mold: (path: "loop.mold"))]))"));
    const std::pair<std::string, const char*> faults[] = {
        {R"((id: "1", type: "group", props: (sped: 1)))", "unknown-property"},
        {R"((id: "1", type: "other"))", "unknown-type"},
        {R"((id: "1", type: "group", colour: 1))", "unknown-field"},
        {R"((id: "1", type: "enemy", props: (speed: "fast")))", "wrong-kind"},
        {R"((id: "1", type: "enemy", props: (target: Ref("2"))))", "dangling-ref"},
        {R"((id: "1", mold: (path: "bat.mold"), overrides: {"9": (name: "a")}))",
         "dangling-override"},
        {R"((id: "1", parent: "2", type: "group"))", "missing-parent"},
        {R"((id: "1", mold: (path: "gone.mold")))", "missing-mold"},
        {R"((id: "1", mold: (path: "../bat.mold")))", "bad-asset-path"},
        {R"((type: "group"))", "missing-field"},
        {"1", "bad-piece"},
        {R"((id: "1", mold: (path: "bat.mold"), overrides: {"2": (name: "a"), "02": (name: "b")}))",
         "duplicate-override"},
        {R"((id: "1", mold: (path: "loop.mold")))", "mold-cycle"},
        {R"((id: "z", type: "group"))", "bad-piece-id"},
        {R"((id: "1", type: "group"), (id: "01", type: "group"))", "duplicate-id"},
        {R"((id: "1", parent: "2", type: "group"), (id: "2", parent: "1", type: "group"))",
         "parent-cycle"},
    };
    for (const auto& [pieces, code] : faults) {
        const std::string level = "(version: 1, pieces: [" + pieces + "])";
        CHECK(any_has_code(project.inspect(parsed(level, "a.level")), code));
    }
    CHECK(fails_with(project.load(parsed("(version: 999, pieces: [])")), "newer-version"));
    CHECK(fails_with(project.load(parsed("(version: 1, pieces: [])", "a.mold")), "no-root"));
    CHECK(fails_with(
        project.load(
            parsed(R"((version: 1, pieces: [(id: "1", type: "group"), (id: "2", type: "group")]))",
                   "a.mold")),
        "several-roots"));
    CHECK(fails_with(project.load(parsed("(version: 0, pieces: [])")), "bad-version"));

    const auto scene =
        project.load(parsed(R"((version: 1, pieces: [(id: "1", mold: (path: "gone.mold"))]))"));
    CHECK(scene->find("1").is_placeholder() && any_has_code(scene->warnings(), "missing-mold"));
}

CASE(pieces_are_found_and_walked) {
    rondo::MemoryFileSystem files;
    rondo::Scene empty;
    CHECK(empty.size() == 0 && empty.roots().empty() && !rondo::Piece());
    empty = *make_game(files).load("cave.level");
    const rondo::Scene scene(std::move(empty));

    const rondo::Piece bat = scene.find({0xA3});
    const rondo::Piece wings = scene.find("a3/2");
    REQUIRE(bat && wings && !scene.find("a3/9") && scene.size() == 4);
    CHECK(bat.name() == "Bat" && bat.type() == "enemy" && bat.mold() == "bat.mold");
    CHECK(!bat.is_inherited() && bat.is_active() && wings.is_inherited() && !wings.is_active());
    CHECK(wings.parent() == bat && scene.find(wings.id()) == wings);
    CHECK(wings.address() == rondo::Address{{0xA3}, {2}});
    CHECK(scene.find(std::string("1")) == *scene.roots().begin());

    std::string names;
    for (const rondo::Piece piece : scene.pieces()) names += std::string(piece.name()) + ";";
    CHECK(names == "Cave;Bat;Wings;;");
    const rondo::PieceRange children = scene.find("1").children();
    rondo::PieceRange::Iterator child = children.begin();
    const rondo::PieceRange::Iterator::value_type first = *child++;
    CHECK(first == bat && ++child == children.end() && wings.children().empty());
    static_assert(std::is_signed_v<rondo::PieceRange::Iterator::difference_type>);

    names.clear();
    for (const rondo::Key key : wings.keys()) names += std::string(key.name()) + ";";
    CHECK(contains(names, "position;") && contains(names, "active;"));
    CHECK(same_data(
        parsed(scene.to_resolved_ron()->view()).root()["pieces"][1]["props"]["speed"].text(),
        "3.0"));
}

CASE(properties_are_read) {
    rondo::MemoryFileSystem files;
    const rondo::Project project = make_game(files);
    const rondo::Scene scene = *project.load("cave.level");
    const rondo::Key speed = project.key("speed");
    CHECK(speed == scene.key("speed") && speed != rondo::Key() && speed.name() == "speed");

    const rondo::Piece bat = scene.find("a3");
    const rondo::Property property = bat[speed];
    float number = 0;
    CHECK(property && property.kind() == rondo::Kind::floating && !rondo::Property() && !bat[{}]);
    CHECK(*property.get<double>() == 3.0 && property.read(number) && number == 3.0F);
    CHECK(property.get_or("none") == "none" && property.to_ron() == "3.0");
    CHECK(fails_with(property.get<std::string>(), "wrong-kind"));
    CHECK(bat[scene.key("position")].get_or(std::array<float, 2>{}) == std::array{1.0F, 2.0F});

    const rondo::Piece hunter = scene.find("d1");
    const rondo::Property tags = hunter[scene.key("tags")];
    CHECK(hunter[scene.key("target")].target() == scene.find("a3/2"));
    CHECK(tags.target(tags.value()[0]) == scene.find("1"));

    game::Enemy enemy = *rondo::read<game::Enemy>(hunter);
    CHECK(enemy.health == 10 && enemy.target == scene.find("a3/2").id());
    CHECK(rondo::read_into(bat, enemy) && enemy.position[1] == 2.0F && enemy.not_a_property == 5);
    CHECK(rondo::read_into(property, number) && *rondo::read<double>(property) == 3.0);

    rondo::PieceId id;
    rondo::Writer out;
    CHECK(rondo::Hook<rondo::PieceId>::read(parsed(R"(Ref("d1"))").root(), id) &&
          id == hunter.id());
    rondo::Hook<rondo::PieceId>::write(out, id);
    CHECK(same_data(*out.text(), R"(Ref("00000000000000d1"))"));
}

CASE(property_values_have_forms) {
    using rondo::PropertyValue;
    using Form = PropertyValue::Form;
    const std::string text = "a";
    CHECK(PropertyValue(true).form == Form::boolean && PropertyValue() == PropertyValue(false));
    CHECK(PropertyValue(-3).form == Form::integer && PropertyValue(3U).integer == 3);
    CHECK(PropertyValue(0.5F).form == Form::number && PropertyValue(0.5).numbers[0] == 0.5);
    const PropertyValue tuple = std::array{1.0F, 2.0F, 3.0F};
    CHECK(tuple.form == Form::numbers && tuple.count == 3 && tuple.numbers[2] == 3.0);
    CHECK(PropertyValue("a").form == Form::string && PropertyValue(text).text == "a");
    CHECK(PropertyValue(std::string_view(text)) == PropertyValue(text));
    CHECK(PropertyValue::from_ron("[1]").form == Form::ron);
    CHECK(PropertyValue(rondo::Piece()) == PropertyValue::from_ron("None"));
}

CASE(properties_are_set_and_explained) {
    rondo::MemoryFileSystem files;
    rondo::Scene scene = *make_game(files).load("cave.level");
    const rondo::Piece bat = scene.find("a3");
    const rondo::Key speed = scene.key("speed");
    CHECK(scene.set(bat, speed, 4.5) && bat[speed].get_or(0.0) == 4.5);

    using Source = rondo::PropertyLayer::Source;
    const std::vector<rondo::PropertyLayer> layers = scene.explain(bat, speed);
    REQUIRE(layers.size() == 4);
    CHECK(layers[0].source == Source::type && layers[1].source == Source::mold);
    CHECK(layers[2].source == Source::level && layers[3].source == Source::run_time);
    CHECK(layers[2].value == "3.0" && layers[2].place.line == 9 && !layers[2].ignored);
    CHECK(scene.revert(bat, speed) && bat[speed].get_or(0.0) == 3.0);

    CHECK(scene.set(bat, scene.key("active"), false) && !bat.is_active());
    CHECK(scene.set(bat, scene.key("active"), {}) && scene.set(bat, scene.key("health"), {7}));
    CHECK(scene.set(bat, scene.key("cry"), "eek") && bat[scene.key("cry")].get_or("") == "eek");
    CHECK(scene.set(bat, scene.key("position"), std::array{64.0, 32.0}));
    CHECK(scene.set(bat, scene.key("tags"), rondo::PropertyValue::from_ron("[1, 2]")));
    CHECK(bat[scene.key("tags")].value().size() == 2);
    CHECK(scene.set(bat, scene.key("target"), scene.find("d1")));
    CHECK(bat[scene.key("target")].target() == scene.find("d1"));
    CHECK(fails_with(scene.set(bat, speed, "fast"), "wrong-kind"));
    CHECK(fails_with(scene.set({}, speed, 1.0), "missing-piece"));
    CHECK(fails_with(scene.set(bat, {}, 1.0), "bad-key"));
    CHECK(fails_with(scene.set(bat, scene.key("a b"), 1.0), "invalid-name"));
}

CASE(changes_are_listed_and_replayed) {
    rondo::MemoryFileSystem files;
    const rondo::Project project = make_game(files);
    rondo::Scene scene = *project.load("cave.level");
    scene.set_id_generator({1});
    const rondo::Piece first = *scene.spawn("bat.mold");
    const rondo::Piece second = *scene.spawn(std::string("bat.mold"), first);
    CHECK(first.id() == rondo::IdGenerator{1}.next() && second.parent() == first);
    CHECK(scene.spawn({.id = {0, 0xB7}, .path = "old.mold"})->mold() == "bat.mold");
    CHECK(scene.spawn(rondo::AssetReference{.path = "bat.mold"}, second)->parent() == second);
    CHECK(fails_with(scene.spawn("bat.mold", {}), "missing-piece") && !scene.spawn("gone.mold"));
    CHECK(scene.set(second, scene.key("health"), 1));
    const rondo::Piece hunter = scene.find("d1");
    CHECK(scene.destroy(hunter) && !hunter && !scene.destroy(hunter) && !scene.destroy({}));

    const rondo::SceneChanges changes = scene.changes();
    CHECK(changes.spawned.size() == 4 && changes.changed.size() == 1);
    CHECK(changes.destroyed == std::vector<rondo::PieceId>{{0xD1}} && changes.ids.state != 0);
    rondo::Scene again = *project.load("cave.level");
    const auto warnings = again.apply(changes);
    CHECK(warnings && warnings->empty());
    CHECK(again.to_resolved_ron()->view() == scene.to_resolved_ron()->view());

    rondo::Scene third = *project.load("cave.level");
    const rondo::SceneChanges::Spawn spawn{.id = {7}, .parent = {1}, .mold = {.path = "bat.mold"}};
    const rondo::SceneChanges::Set set{.piece = {7}, .property = "health", .value = 2};
    const auto unapplied = third.apply(
        {.spawned = {spawn}, .changed = {set, {{9}, "health", 3}}, .destroyed = {}, .ids = {}});
    CHECK(third.find("7")[third.key("health")].get_or(0) == 2);
    CHECK(any_has_code(*unapplied, "unapplied-change") && third.changes().changed.size() == 2);
}

CASE(reloading_reports_what_changed) {
    rondo::MemoryFileSystem files;
    rondo::Scene scene = *make_game(files).load("cave.level");
    const rondo::Piece bat = scene.find("a3");
    const rondo::PieceId wings = scene.find("a3/2").id();
    CHECK(files.put("game/bat.mold", R"((version: 1, id: "000000000000000000000000000000b7",
        pieces: [(id: "1", type: "enemy", name: "Owl"), (id: "3", parent: "1", type: "group")]))"));
    const rondo::Result<rondo::SceneUpdate> update = scene.reload("bat.mold");
    REQUIRE(update);
    CHECK(update->added == std::vector{scene.find("a3/3").id()});
    CHECK(update->removed == std::vector{wings} && !update->changed.empty());
    CHECK(bat.name() == "Owl" && bat[scene.key("speed")].get_or(0.0) == 3.0);
}

}  // namespace compat
