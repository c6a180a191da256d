#include "lsp/meaning/level_schema.h"

#include <string>

#include "rondo/parser.h"

namespace rondo::lsp {
namespace {

constexpr const char* level_types[][2] = {
    {"Level", R"(
        Field(name: "version", ty: U8, doc: "The version of the format. Patches need 2."),
        Field(name: "pieces", ty: List(TypeRef("Piece")), doc: "The pieces, in any order."),
        Field(name: "was", ty: Map(key: String, value: String), doc: "The new address for each old one that saves may have."))"},
    {"Mold", R"(
        Field(name: "version", ty: U8, doc: "The version of the format. Patches need 2."),
        Field(name: "id", ty: String, doc: "The mold's asset ID, which `rondo assets scan` writes."),
        Field(name: "pieces", ty: List(TypeRef("Piece")), doc: "The pieces. Only the root has no parent."))"},
    {"Piece", R"(
        Field(name: "id", ty: String, doc: "1 to 16 hex digits that no other piece of this file has."),
        Field(name: "parent", ty: String, doc: "The address of the piece above."),
        Field(name: "type", ty: String, doc: "A type from project.ron. A piece has this or a mold."),
        Field(name: "mold", ty: TypeRef("rondo::Asset"), doc: "The mold that this piece is a copy of."),
        Field(name: "layer", ty: TypeRef("Layer"), flattened: true),
        Field(name: "overrides", ty: Map(key: String, value: TypeRef("Override")), doc: "Changes to the pieces inside this copy, by their addresses in the mold."))"},
    {"Override", R"(
        Field(name: "layer", ty: TypeRef("Layer"), flattened: true),
        Field(name: "removed", ty: Bool, doc: "Takes the piece out, with all below it."))"},
    {"Layer", R"(
        Field(name: "name", ty: String, doc: "A name for people. Nothing refers to it."),
        Field(name: "props", ty: Struct(fields: []), doc: "Whole properties, in place of those of the type or the mold."),
        Field(name: "patch", ty: TypeRef("Patch"), doc: "Changes inside properties. It needs version 2."))"},
    {"Patch", R"(
        Field(name: "set", ty: Map(key: String, value: TypeRef("rondo::Any")), doc: "The value for each path."),
        Field(name: "remove", ty: Map(key: String, value: List(TypeRef("rondo::Any"))), doc: "The items or keys to take out of the list or map at each path."),
        Field(name: "add", ty: Map(key: String, value: List(TypeRef("rondo::Any"))), doc: "The items to append to the list at each path."))"},
};

}  // namespace

SchemaType level_schema(bool is_mold) {
    static Schemas schemas = [] {
        Schemas all;
        for (const auto& [name, fields] : level_types)
            static_cast<void>(all.add(
                name, *parse("Schema(kind: Struct(fields: [" + std::string(fields) + "]))")));
        return all;
    }();
    return *schemas.find(is_mold ? "Mold" : "Level");
}

}  // namespace rondo::lsp
