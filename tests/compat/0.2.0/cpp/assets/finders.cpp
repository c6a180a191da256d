// What is new in rondo::assets.
#include <utility>

#include <rondo/asset_bind.h>
#include <rondo/asset_scan.h>
#include <rondo/foreign_files.h>
#include <rondo/memory_file_system.h>
#include <rondo/schema_finder.h>
#include <rondo/settings_finder.h>

#include "check.h"

namespace compat {

struct Sprite {
    rondo::AssetReference image;
};
RONDO_STRUCT(Sprite, image);

CASE(stored_settings_apply) {
    rondo::SettingsFinder first(rondo::native_file_system());
    rondo::SettingsFinder settings(std::move(first));
    const std::string item = fixture_path("project/items/sword.ron");
    CHECK(settings.has_settings(item) && !settings.ignores(item) && settings.includes(item));
    CHECK(settings.format_of(item)->width == 80 && settings.format_of(item)->indent == "  ");
    CHECK(settings.includes(fixture_path("project/water.shader")));
    CHECK(settings.ignores(fixture_path("project/target/a.ron")));
    CHECK(settings.ignores_entry(fixture_path("project/target"), true));
    CHECK(settings.take_problems().empty());
}

CASE(stored_schemas_are_found) {
    const std::string path = fixture_path("project/items/sword.ron");
    const std::string schema = fixture_path("project/schemas/game/Item.schema.ron");
    rondo::SchemaFinder first(rondo::native_file_system(), {"more"});
    rondo::SchemaFinder schemas(std::move(first));
    const rondo::Document sword = parsed(fixture("project/items/sword.ron"), path);
    const rondo::Result<rondo::SchemaType> type = schemas.type_of(sword);
    REQUIRE(type);
    CHECK(type->name() == "game::Item" && rondo::validate(sword, *type).empty());
    CHECK(any_has_code(rondo::validate(parsed("(weight: 99)"), *type), "out-of-range"));
    CHECK(*schemas.find("game::Item", path) == *type);
    CHECK(schemas.load(schema, path)->fields().size() == 1);
    CHECK(rondo::is_rondo_metadata(schema) && !rondo::is_rondo_metadata(path));
}

CASE(other_engines_files_are_told_apart) {
    CHECK(rondo::is_foreign_meta("fileFormatVersion: 2\nguid: 1\n"));
    CHECK(rondo::is_rondo_project(parsed("(version: 1, types: {})")));
    CHECK(!rondo::is_rondo_project(parsed("(name: \"game\")")));

    rondo::MemoryFileSystem files{{"game/a.png", "a"}};
    const auto plan = rondo::plan_scan(files, "game", {.force = true});
    CHECK(rondo::apply_scan(files, *plan).at(0));
    CHECK(!rondo::is_foreign_meta(rondo::read_file(files, "game/a.png.meta")->view()));
}

CASE(asset_reference_is_bound) {
    CHECK(rondo::from_ron<Sprite>(R"((image: (id: "", path: "a.png")))")->image.path == "a.png");
}

}  // namespace compat
