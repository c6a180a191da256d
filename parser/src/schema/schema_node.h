// How a schema is held in memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "rondo/schema.h"

namespace rondo::detail {

inline constexpr std::uint32_t no_member = UINT32_MAX;

// A field as files write it: one of the struct's own, or of a struct that is flattened into it.
struct SchemaMember {
    std::string_view name;
    const SchemaNode* type;
    const SchemaField* field;
    // Above 0 for the fields of a flattened `Option`, which are required only if one is written.
    std::uint32_t group;
    bool is_always_required;
    bool has_rules;     // a `min`, `max` or `tag`
    bool is_flattened;  // it is a field of a struct that is flattened into this one
};

// Which name may stand before the `(` of a struct or a tuple, or in place of a `()`.
enum class Naming : std::uint8_t { none, own, any };

struct SchemaNode {
    SchemaKind kind = SchemaKind::any;
    Naming naming = Naming::none;
    std::uint8_t bits = 0;
    bool is_signed = false;
    bool is_untagged = false;
    bool is_missing = false;  // a `TypeRef` for which there is no schema
    // Whether more than one way may lead here, so that a trial's result is worth remembering.
    bool is_shared = false;

    // The values that fit with no further look: a bit for each Kind, and the ranges of numbers.
    std::uint16_t plain_kinds = 0;
    std::int64_t least = 1;
    std::int64_t most = 0;
    double largest = -1;

    std::vector<SchemaType> items;
    std::vector<SchemaField> fields;
    std::vector<SchemaVariant> variants;
    std::string_view name;
    std::string_view own_name;  // as files write it: "Pet" for "game::Pet"
    std::string_view doc;
    Value written;
    std::string hint;  // for a type that is missing: what may have been meant

    // Linking fills in the rest.
    std::vector<SchemaMember> members;
    std::uint32_t required = 0;
    std::uint32_t groups = 0;
    bool has_flattened = false;
    const SchemaNode* rest = nullptr;  // the type of any other field, if a map is flattened
    // Each name of a member or variant with its index, sorted by name.
    std::vector<std::pair<std::string_view, std::uint32_t>> index;
    // What each variant of an untagged enum is written as.
    std::vector<const SchemaNode*> alternatives;

    [[nodiscard]] std::uint32_t find(std::string_view wanted) const noexcept {
        const auto found = std::partition_point(
            index.begin(), index.end(), [&](const auto& entry) { return entry.first < wanted; });
        return found != index.end() && found->first == wanted ? found->second : no_member;
    }
    [[nodiscard]] const SchemaNode& item(std::size_t position) const noexcept;
};

struct SchemaAccess {
    static const SchemaNode* node(const SchemaType& type) noexcept { return type.node_; }
    static SchemaType type(const SchemaNode* node) noexcept {
        SchemaType type;
        type.node_ = node;
        return type;
    }
    static SchemaSet& set(Schemas& schemas);
};

inline const SchemaNode& SchemaNode::item(std::size_t position) const noexcept {
    return *SchemaAccess::node(items[position]);
}

struct SchemaDefinition;

// A `TypeRef`. Linking points `place` at the type that it names.
struct SchemaReference {
    SchemaType* place;
    SchemaNode* stand_in;  // what `place` points at before that, and if there is no such type
    SchemaDefinition* target = nullptr;
};

// One schema file.
struct SchemaDefinition {
    std::string name;
    Document document;
    Result<> status;
    SchemaType root;
    std::deque<SchemaNode> nodes;
    std::vector<SchemaReference> references;
    bool is_linked = false;
};

}  // namespace rondo::detail
