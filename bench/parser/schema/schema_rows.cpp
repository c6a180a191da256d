// Validating costs about as much as parsing, and no schema makes it grow faster than the document.
#include <string>

#include "harness/level.h"
#include "harness/rows.h"
#include "harness/system.h"
#include "rondo/parser.h"
#include "rondo/schema.h"

namespace rondo::bench {
namespace {

constexpr std::string_view level_type = R"(Struct(fields: [
    Field(name: "version", ty: U32),
    Field(name: "pieces", ty: List(Struct(fields: [
        Field(name: "id", ty: String),
        Field(name: "parent", ty: String, optional: true),
        Field(name: "type", ty: String),
        Field(name: "name", ty: String),
        Field(name: "props", ty: Struct(fields: [
            Field(name: "position", ty: Tuple([F32, F32])),
            Field(name: "scale", ty: Tuple([F32, F32]), optional: true),
            Field(name: "rotation", ty: F32, optional: true, min: -3.15, max: 3.15),
            Field(name: "layer", ty: I32, optional: true),
            Field(name: "visible", ty: Bool, optional: true),
            Field(name: "tags", ty: List(String), optional: true),
            Field(name: "image", ty: Struct(fields: [
                Field(name: "id", ty: String), Field(name: "path", ty: String)])),
        ])),
    ]))),
]))";

// Trying each variant afresh would double the work at each level of lists.
constexpr std::string_view doubling_type = R"(Enum(untagged: true, variants: [
    Variant(name: "A", kind: Tuple([List(TypeRef("T"))])),
    Variant(name: "B", kind: Tuple([List(TypeRef("T"))])),
]))";

constexpr std::string_view flattened_type = R"(Struct(fields: [
    Field(name: "size", flattened: true, ty: Option(Struct(fields: [Field(name: "w", ty: U8)]))),
    Field(name: "rest", flattened: true, ty: Map(key: String, value: TypeRef("T"))),
]))";

using MakeDocument = std::string (*)(std::size_t count);

std::string nested_lists(std::size_t count) {
    return std::string(count, '[') + "true" + std::string(count, ']');
}

std::string many_fields(std::size_t count) {
    std::string text = "(";
    for (std::size_t i = 0; i < count; ++i) text += "f" + std::to_string(i) + ": (w: 1),";
    return text + ")";
}

std::string wrong_numbers(std::size_t count) {
    std::string text = "[\n";
    for (std::size_t i = 0; i < count; ++i) text += "    300,\n";
    return text + "]";
}

std::string reference_level(std::size_t count) { return level_ron(count); }

Side validating(std::string name, std::string_view kind, MakeDocument make, std::size_t count,
                bool is_sound) {
    return timed(std::move(name), [=] {
        Schemas schemas;
        must(schemas.add("T", must(parse("Schema(kind: " + std::string(kind) + ")"))));
        const SchemaType type = must(schemas.find("T"));
        return [type, is_sound, schemas = std::move(schemas), document = must(parse(make(count)))] {
            const bool passes = validate(document, type, {.max_diagnostics = SIZE_MAX}).empty();
            require(passes == is_sound, "the verdict is wrong");
        };
    });
}

Side inferring(std::string name, std::size_t count) {
    return self_timed(std::move(name), [count] {
        return [document = must(parse(level_ron(count)))] {
            release_free_memory();
            return seconds_of([&] { keep(must(infer_schema({&document, 1}))); });
        };
    });
}

}  // namespace

RONDO_BENCH_ROWS(schema, add_schema_rows) {
    const Side parsing = timed("parsing it", [] {
        return [text = level_ron(5'000), parser = Parser()]() mutable {
            keep(must(parser.parse(Buffer::borrow(text))));
        };
    });
    rows.add("validate a level of 5,000, against parsing it",
             validating("validating", level_type, reference_level, 5'000, true), parsing,
             at_most(1.5));
    const auto add_tenfold = [&](const std::string& what, std::string_view kind, MakeDocument make,
                                 bool is_sound, double limit) {
        rows.add("validate ten times the " + what,
                 validating("tenfold", kind, make, 20'000, is_sound),
                 validating("once", kind, make, 2'000, is_sound), at_most(limit));
    };
    add_tenfold("level", level_type, reference_level, true, 12);
    add_tenfold("depth of an untagged enum", doubling_type, nested_lists, false, 12);
    add_tenfold("flattened fields", flattened_type, many_fields, true, 12);
    add_tenfold("mismatches", "List(U8)", wrong_numbers, false, 12);
    // Each place is a pass over the whole level, so both sizes must be too large for the caches.
    rows.add("infer from ten times the level", inferring("tenfold", 200'000),
             inferring("once", 20'000), at_most(12));
}

}  // namespace rondo::bench
