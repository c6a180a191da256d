// rondo/schema.h.
#include <utility>

#include <rondo/schema.h>

#include "check.h"

namespace compat {

CASE(schema_describes_its_type) {
    rondo::Schemas first;
    CHECK(first.add("game::Mood", parsed(R"(Schema(kind: Enum(variants: [
        Variant(name: "Calm", kind: Unit, doc: "At rest", was: ["Idle"]),
        Variant(name: "Hunt", kind: Tuple([F32])),
    ])))")));
    CHECK(first.add("game::Pet", parsed(R"(Schema(doc: "A pet", kind: Struct(fields: [
        Field(name: "age", ty: I16, doc: "Years", min: 0, max: 30, default: 1, optional: true,
              was: ["years"]),
        Field(name: "mood", ty: TypeRef("game::Mood")),
    ])))")));
    rondo::Schemas schemas(std::move(first));
    const rondo::SchemaType pet = *schemas.find("game::Pet");
    REQUIRE(pet && pet != rondo::SchemaType() && pet.kind() == rondo::SchemaKind::structure);
    CHECK(pet.name() == "game::Pet" && pet.doc() == "A pet" && pet.definition());

    const rondo::SchemaField& age = pet.fields()[0];
    CHECK(age.name == "age" && age.doc == "Years" && age.is_optional && !age.is_flattened);
    CHECK(age.type.bits() == 16 && age.type.is_signed() && age.was.at(0) == "years");
    CHECK(age.minimum.get_or(1) == 0 && age.maximum.get_or(0) == 30);
    CHECK(age.default_value.get_or(0) == 1 && age.tag.empty() && age.definition);

    const rondo::SchemaType mood = pet.fields()[1].type;
    REQUIRE(mood.kind() == rondo::SchemaKind::enumeration && !mood.is_untagged());
    const rondo::SchemaVariant& calm = mood.variants()[0];
    CHECK(calm.name == "Calm" && !calm.content && calm.doc == "At rest");
    CHECK(calm.was.at(0) == "Idle" && calm.definition);
    CHECK(mood.variants()[1].content.items()[0].kind() == rondo::SchemaKind::floating);
    CHECK(fails_with(schemas.find("game::Bat"), "schema-not-found"));
    CHECK(fails_with(schemas.add("game::Bat", parsed("1")), "bad-schema"));
}

CASE(schema_has_each_kind) {
    using Kind = rondo::SchemaKind;
    rondo::Schemas schemas;
    const auto tuple = schemas.add_unnamed(parsed(R"(Schema(kind: Tuple([
        TypeRef("rondo::Any"), TypeRef("rondo::Asset"), TypeRef("rondo::Ref"),
        TypeRef("rondo::Bytes"), Bool, U8, Char, String, Unit, Option(F32), List(F32),
        Map(key: String, value: F32),
    ])))"));
    REQUIRE(tuple && tuple->kind() == Kind::tuple);
    std::vector<Kind> kinds;
    for (const rondo::SchemaType& item : tuple->items()) kinds.push_back(item.kind());
    CHECK(kinds == std::vector{Kind::any, Kind::asset, Kind::reference, Kind::bytes, Kind::boolean,
                               Kind::integer, Kind::character, Kind::string, Kind::unit,
                               Kind::option, Kind::list, Kind::map});
}

CASE(inferred_schema_validates) {
    const rondo::Document samples[] = {parsed("(hp: 1)"), parsed("(hp: 2, name: \"a\")")};
    rondo::Schemas schemas;
    const auto type = schemas.add_unnamed(parsed(rondo::infer_schema(samples)->view()));
    REQUIRE(type);
    CHECK(rondo::validate(samples[0], *type).empty());
    const rondo::Document wrong = parsed("(hp: \"full\")");
    CHECK(rondo::validate(wrong.root(), *type, {.extensions = {}, .max_diagnostics = 5}).size() ==
          1);
    CHECK(fails_with(rondo::infer_schema({}), "empty-document"));
}

}  // namespace compat
