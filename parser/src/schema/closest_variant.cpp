#include "schema/closest_variant.h"

namespace rondo::detail {
namespace {

// The one string or name that a field takes, or nothing.
std::string_view tag_of(const SchemaMember& member) noexcept {
    const std::vector<SchemaVariant>& variants = member.type->variants;
    if (variants.size() == 1 && !variants[0].content && !member.type->is_untagged) {
        return variants[0].name;
    }
    return member.field->tag;
}

// More for each known field, and most for the right tag. 0 for another variant's tag.
std::size_t likeness_of_fields(const SchemaNode& type, const Value& value,
                               ClosestVariant& closest) {
    std::size_t likeness = 2;
    const auto count = [&](std::string_view name, const Value& field) {
        const std::uint32_t index = type.find(name);
        if (index == no_member || likeness == 0) return;
        const SchemaMember& member = type.members[index];
        const std::string_view tag = tag_of(member);
        const std::string_view written = field.get_or(field.name());
        if (tag.empty()) {
            ++likeness;
        } else if (written == tag || member.type->find(written) != no_member) {
            likeness += type.members.size() + 1000;
        } else {
            likeness = 0;
            closest.unknown_tag = field;
            closest.tags.push_back(tag);
        }
    };
    for (const auto [name, field] : value.fields()) count(name, field);
    for (const auto [key, field] : value.entries()) count(key.get_or(""), field);
    return likeness;
}

// 0 if the value is of another sort altogether.
std::size_t likeness_to(const SchemaNode& type, const Value& value, ClosestVariant& closest) {
    const Kind kind = value.kind();
    const auto when = [](bool is_alike) { return is_alike ? std::size_t{2} : 0; };
    switch (type.kind) {
        case SchemaKind::integer:
            return when(kind == Kind::integer);
        case SchemaKind::floating:
            return when(kind == Kind::floating);
        case SchemaKind::option:
            return when(kind == Kind::some || value.name() == "Some");
        case SchemaKind::list:
            return when(kind == Kind::list);
        case SchemaKind::map:
            return when(kind == Kind::map);
        case SchemaKind::tuple:
            if (kind != Kind::tuple) return 0;
            return value.size() == type.items.size() && value.name().empty() ? 3 : 2;
        case SchemaKind::structure:
            if (kind != Kind::structure && !(kind == Kind::map && type.has_flattened)) return 0;
            return likeness_of_fields(type, value, closest);
        case SchemaKind::enumeration:
            if (type.is_untagged) return kind >= Kind::some ? 1 : 0;
            if (type.find(written_variant(value)) != no_member) return SIZE_MAX;
            return value.name().empty() ? 0 : 1;
        default:
            return 0;
    }
}

}  // namespace

ClosestVariant closest_variant(const SchemaNode& untagged, const Value& value) {
    ClosestVariant closest;
    std::size_t best = 0;
    for (const SchemaNode* alternative : untagged.alternatives) {
        const std::size_t likeness = likeness_to(*alternative, value, closest);
        if (likeness >= best) closest.type = likeness > best ? alternative : nullptr;
        best = std::max(best, likeness);
    }
    if (best != 0) closest.unknown_tag = {};
    return closest;
}

std::string_view written_variant(const Value& value) noexcept {
    if (value.kind() == Kind::some) return "Some";
    const bool is_keyword = value.kind() == Kind::none || value.kind() == Kind::boolean ||
                            value.text() == "inf" || value.text() == "NaN";
    return is_keyword ? value.text() : value.name();
}

}  // namespace rondo::detail
