// Schemas say which values a file may hold. They are in the format of the Rust crate `ron2`.
//
//     rondo::Schemas schemas;
//     schemas.add("game::Settings", *rondo::parse(R"(Schema(kind: Struct(fields: [
//         Field(name: "volume", ty: F32, min: 0.0, max: 1.0),
//     ])))"));
//     rondo::Result<rondo::SchemaType> type = schemas.find("game::Settings");
//     if (!type) return type.error();
//     for (const rondo::Diagnostic& problem : rondo::validate(document, *type)) print(problem);
//     for (const rondo::SchemaField& field : type->fields()) draw_row(field.name, field.type);
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "rondo/buffer.h"
#include "rondo/document.h"
#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

namespace detail {
struct SchemaAccess;
struct SchemaNode;
class SchemaSet;
}  // namespace detail

// What SchemaType::kind() returns. Beside each kind is how a schema writes it.
enum class SchemaKind : std::uint8_t {
    any,          // TypeRef("rondo::Any"), and a type whose schema was not found
    asset,        // TypeRef("rondo::Asset")
    reference,    // TypeRef("rondo::Ref")
    bytes,        // TypeRef("rondo::Bytes"): a byte string, or a list of bytes
    boolean,      // Bool
    integer,      // I8 to I128, U8 to U128
    floating,     // F32, F64
    character,    // Char
    string,       // String
    unit,         // Unit
    option,       // Option(F32)
    list,         // List(F32)
    map,          // Map(key: String, value: F32)
    tuple,        // Tuple([F32, F32])
    structure,    // Struct(fields: [...])
    enumeration,  // Enum(variants: [...])
};

struct SchemaField;
struct SchemaVariant;

// A read-only handle to a type, cheap to copy. It and all that it gives out are valid for as long
// as its Schemas live, and any thread may use them. A `TypeRef` is replaced by the type that it
// names, so a walk through a recursive type never ends by itself.
class RONDO_API SchemaType {
public:
    // No type. It is of the kind `any`, and takes every value.
    SchemaType() noexcept = default;

    // Whether this is a type.
    explicit operator bool() const noexcept { return node_ != nullptr; }
    // Whether two handles are to the same type of the same schema.
    friend bool operator==(SchemaType, SchemaType) noexcept = default;

    // What sort of type it is, which says which of the functions below have an answer.
    [[nodiscard]] SchemaKind kind() const noexcept;
    // Its full name, such as "game::Pet". Empty for a type that is written in place.
    [[nodiscard]] std::string_view name() const noexcept;
    // The `doc` of its schema, or nothing.
    [[nodiscard]] std::string_view doc() const noexcept;
    // Where its schema gives the type. Value::place() has the file and the line.
    [[nodiscard]] Value definition() const noexcept;
    // The width of an integer or a float. 0 for other kinds.
    [[nodiscard]] unsigned bits() const noexcept;
    // Whether it is a number that may be negative.
    [[nodiscard]] bool is_signed() const noexcept;
    // The types inside an option or a list (one), a map (the key, then the value) or a tuple.
    [[nodiscard]] std::span<const SchemaType> items() const noexcept;
    // A struct's fields, in the schema's order.
    [[nodiscard]] std::span<const SchemaField> fields() const noexcept;
    // An enum's variants, in the schema's order.
    [[nodiscard]] std::span<const SchemaVariant> variants() const noexcept;
    // Whether it is an enum whose values are only a variant's content, without the variant's name.
    [[nodiscard]] bool is_untagged() const noexcept;

private:
    friend struct detail::SchemaAccess;

    const detail::SchemaNode* node_ = nullptr;
};

// One field of a struct. What the schema does not say is empty, or a missing Value.
struct SchemaField {
    std::string_view name{};
    SchemaType type{};
    std::string_view doc{};
    // Whether a file may leave it out. So it may an `Option`, unless `optional: false` is written.
    bool is_optional = false;
    // Whether the fields of `type` stand among this struct's own, in place of this field.
    bool is_flattened = false;
    // Other names that files may use for it.
    std::vector<std::string_view> was{};
    Value minimum{};        // `min`: a number, which is itself allowed
    Value maximum{};        // `max`: a number, which is itself allowed
    Value default_value{};  // `default`: what the program takes when the field is left out
    // `tag`: the only string that it takes, which tells the variants of an untagged enum apart.
    std::string_view tag{};
    Value definition{};  // the `Field(...)` in the schema
};

// One variant of an enum.
struct SchemaVariant {
    std::string_view name{};
    // A tuple or a struct. No type for a variant without data.
    SchemaType content{};
    std::string_view doc{};
    // Other names that files may use for it.
    std::vector<std::string_view> was{};
    Value definition{};  // the `Variant(...)` in the schema
};

// A set of named types, which may refer to each other. It is for one thread at a time. To read one
// from folders, see rondo/schema_finder.h.
class RONDO_API Schemas {
public:
    // An empty set.
    Schemas() noexcept;
    Schemas(Schemas&& other) noexcept;
    Schemas& operator=(Schemas&& other) noexcept;
    ~Schemas();

    // Adds the schema of the type with this full name, such as "game::Pet", and keeps the document.
    // It fails with `bad-schema` for a mistake in the schema, and for a name that is taken.
    Result<> add(std::string_view type_name, Document schema);
    // The type with this full name. Add the types that it refers to first: one that is not there
    // yet takes any value from now on. It fails with `schema-not-found`, and with `bad-schema` for
    // a type that is defined as itself.
    Result<SchemaType> find(std::string_view type_name);
    // add() and find() for a schema that has no name, such as the one in `#![schema = "..."]`.
    Result<SchemaType> add_unnamed(Document schema);

private:
    friend struct detail::SchemaAccess;

    std::unique_ptr<detail::SchemaSet> set_;
};

struct ValidateOptions {
    // Enabled besides the document's own.
    Extensions extensions{};
    // Of each severity. One more then says how many were left out.
    std::size_t max_diagnostics = 1000;
};

// Every way in which a value differs from a type, in file order. Each message begins with a path.
// An unknown field is a warning, as is a value whose schema was not found. The rest are errors.
[[nodiscard]] RONDO_API std::vector<Diagnostic> validate(const Value& value, const SchemaType& type,
                                                         const ValidateOptions& options = {});
// validate() of a document's root.
[[nodiscard]] RONDO_API std::vector<Diagnostic> validate(const Document& document,
                                                         const SchemaType& type,
                                                         const ValidateOptions& options = {});

// The text of a schema that all these documents pass. A field that one of them lacks is optional,
// and an enum has only the variants that they use. It fails with `empty-document` if there are
// none.
RONDO_API Result<Buffer> infer_schema(std::span<const Document> documents);

}  // namespace rondo
