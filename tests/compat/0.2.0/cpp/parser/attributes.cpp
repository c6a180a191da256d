// The attributes of bound types, rondo/owned_value.h and rondo/bind_schema.h.
#include <filesystem>
#include <map>
#include <memory>
#include <variant>

#include <rondo/bind.h>
#include <rondo/bind_schema.h>
#include <rondo/owned_value.h>

#include "check.h"

namespace compat {

struct Jump {
    float max_height = 1;
    bool is_double = false;
};
RONDO_STRUCT((Jump, rename_all("camelCase"), doc("A jump")),
             (max_height, alias("height"), at_least(0), at_most(9)), (is_double, skip_default));

struct Inside : std::variant<std::monostate, Jump> {};
RONDO_VARIANT((Inside, tag("type")), Wait, Jump);
struct Beside : std::variant<std::monostate, Jump> {};
RONDO_VARIANT((Beside, tag("t"), content("c")), Wait, Jump);
struct Bare : std::variant<std::string, Jump> {};
RONDO_VARIANT((Bare, untagged), Say, Jump);

struct Actor {
    Jump jump;
    std::shared_ptr<int> lives;
    std::filesystem::path sound;
    rondo::OwnedValue extra;
};
RONDO_STRUCT(Actor, (jump, flatten), lives, sound, extra);

CASE(attributes_shape_the_text) {
    const auto inside = rondo::from_ron<Inside>(R"((type: "Jump", height: 2))");
    CHECK(same_data(rondo::to_ron(*inside)->view(), R"((type: "Jump", maxHeight: 2.0))"));
    CHECK(rondo::from_ron<Beside>("(t: Jump, c: (isDouble: true))")->index() == 1);
    CHECK(rondo::from_ron<Bare>("\"hi\"")->index() == 0);

    const auto actor = rondo::from_ron<Actor>(
        R"({"maxHeight": 3, "lives": 2, "sound": "a/b.ogg", "extra": Up(1)})");
    REQUIRE(actor);
    CHECK(actor->jump.max_height == 3 && *actor->lives == 2 && actor->sound.filename() == "b.ogg");
    CHECK(actor->extra.value().name() == "Up");
}

CASE(binding_lists_every_error) {
    std::vector<rondo::Diagnostic> errors;
    const auto jump =
        rondo::from_ron<Jump>("(maxHeight: 10, isDouble: 1)", {.errors = &errors, .file = "a.ron"});
    CHECK(fails_with(jump, "out-of-range") && errors.size() == 2);
    CHECK(jump.error().place.file == "a.ron");
}

CASE(owned_value_is_changed_in_parts) {
    rondo::OwnedValue light = *rondo::OwnedValue::from(rondo::ron("Spot(range: 0x10, on: true)"));
    CHECK(light.set_at("range", 32));
    CHECK(light.remove_at("on"));
    rondo::Editor editor(light.document());
    editor.set(light.value(), "angle", 2);
    CHECK(light.apply(editor));
    CHECK(light == *rondo::OwnedValue::from(rondo::ron("Spot(range: 32, angle: 2)")));
    CHECK(rondo::OwnedValue().value().kind() == rondo::Kind::unit);
}

CASE(bound_types_give_schemas) {
    const rondo::Result<std::vector<rondo::SchemaFile>> files = rondo::to_schemas<Jump>("game");
    REQUIRE(files);
    CHECK(files->at(0).type_name == "game::Jump" && files->at(0).path == "game/Jump.schema.ron");
    CHECK(contains(files->at(0).text, "A jump"));
    CHECK(rondo::to_schemas<Jump, Inside>()->size() == 2);
}

}  // namespace compat
