// What may stand at a place in a text, going by a schema or by an example such as a default.
#pragma once

#include <string>
#include <vector>

#include "lsp/meaning/syntax.h"
#include "rondo/schema.h"

namespace rondo::lsp {

// A field, a property, an item, or the whole text.
struct Member {
    std::string_view name{};
    SchemaType type{};
    Value example{};
    std::string_view doc{};
    std::span<const std::string_view> was{};
    const SchemaField* field = nullptr;
};
// More than one where an enum is untagged.
using Members = std::vector<Member>;

// The types that a value may be written as, once options, newtypes and untagged enums have been
// looked through as far as the extensions allow. The first are those of `members` themselves.
Members forms_of(const Members& members, Extensions extensions);
// What describes the inside of this container, which stands where `members` are expected.
Members contents_of(const Members& members, SyntaxNode container, Extensions extensions);
// The fields of those contents.
Members fields_of(const Members& contents);
// Those of `fields` that have this name now, or once had it.
Members named(const Members& fields, std::string_view name);
// What stands at a step that has no field.
Members items_at(const Members& contents, const Step& step);

// Null if the enum has no such variant.
const SchemaVariant* variant_of(SchemaType type, std::string_view name);
// As a schema would write it, or else the example's kind.
std::string describe_type(const Member& member);

}  // namespace rondo::lsp
