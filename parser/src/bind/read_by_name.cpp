// The part of ObjectReader for types that find their fields by name: structs with aliases, ranges
// or flattened fields, and variants with a tag.
#include <string>

#include "bind/object_reader.h"
#include "bind/ranges.h"
#include "compact.h"

namespace rondo::detail::binding {

// A tagged variant, or a struct with a flattened field.
bool ObjectReader::read_tagged_or_flat(const BoundType& type, Location location, void* object) {
    if (type.shape == Shape::internally_tagged) location = outside_parentheses(location);
    const Node* node = location.node;
    if (node->kind() == Kind::map && type.shape != Shape::adjacently_tagged) {
        for (const Entry entry : value(node).entries()) {
            if (entry.key.kind() == Kind::string) continue;
            return report_.wrong_kind(Bound<std::string>::type, ValueAccess::node(entry.key));
        }
    } else if (!is_struct_or_empty(node)) {
        return report_.wrong_kind(type, node);
    } else if (!location.shared && type.shape != Shape::internally_tagged &&
               !accept_name(type, node)) {
        // Serde names an internally tagged value after the enum or after the struct that it holds,
        // and reads it by any name.
        return false;
    }
    return read_by_name(type, node, object);
}

bool ObjectReader::read_by_name(const BoundType& type, const Node* node, void* object) {
    WrittenFields fields(*tree_);
    if (!fields.load(node)) return report_.ran_out_of_memory();
    if (!read_among(type, fields, object)) return false;
    for (const WrittenField& field : fields.all()) {
        if (field.taken_at == 0 && !report_.unknown_field(type, field)) return false;
    }
    return true;
}

// Reads a type from fields that it may share with others.
bool ObjectReader::read_among(const BoundType& type, WrittenFields& fields, void* object) {
    if (has_fields(type.shape)) return read_struct_among(type, fields, object);
    switch (type.shape) {
        case Shape::unit:
            return true;
        case Shape::newtype: {
            const Part inner = part_of(type, object, 0);
            return read_flattened(inner.type, fields, inner.object);
        }
        case Shape::optional:
        case Shape::box: {
            const bool is_present = type.shape == Shape::box || fields.has_any_of(*type.item);
            void* item = type.emplace(object, is_present ? 1 : 0);
            return item == nullptr || read_flattened(*type.item, fields, item);
        }
        case Shape::variant:
            return read_keyed_variant(type, fields, object);
        case Shape::untagged:
            return read_untagged_among(type, fields, object);
        case Shape::internally_tagged:
        case Shape::adjacently_tagged:
            return read_tagged(type, fields, object);
        default:
            return is_string_map(type) ? read_the_rest(type, fields, object)
                                       : report_.stop(cannot_flatten_error(), fields.container());
    }
}

bool ObjectReader::read_flattened(const BoundType& type, WrittenFields& fields, void* object) {
    if (depth_left_ == 0) return report_.too_deep(fields.container());
    const Buffering buffering(*this);
    --depth_left_;
    const bool ok = read_among(type, fields, object);
    ++depth_left_;
    return ok;
}

const WrittenField* ObjectReader::take(WrittenFields& fields, std::string_view name,
                                       const MemberRules& rules) {
    const std::uint32_t before = fields.taken_count();
    const WrittenField* last = fields.take(name, rules);
    if (fields.taken_count() > before + 1) {
        for (const WrittenField& field : fields.all()) {
            if (field.taken_at > before + 1) report_.duplicate_field(field);
        }
    }
    return last;
}

bool ObjectReader::read_struct_among(const BoundType& type, WrittenFields& fields, void* object) {
    MemberSet absent;
    for (std::uint32_t i = 0; i < type.count; ++i) {
        const MemberRules& rules = rules_of(type, i);
        if (rules.is_flattened) continue;
        const WrittenField* field = take(fields, type.members[i].name(), rules);
        if (field == nullptr) absent.add(i);
        if (field != nullptr && !read_field(type, i, field->value, object)) return false;
    }
    const bool ok = for_each_flattened(type, [&](std::uint32_t index) {
        const Part part = part_of(type, object, index);
        return read_flattened(part.type, fields, part.object);
    });
    if (!ok) return false;
    // Only now is it known which fields are unknown, and may be misspellings of a missing one.
    for (std::uint32_t i = 0; i < type.count; ++i) {
        if (!type.members[i].marked || !absent.has(i)) continue;
        if (!report_.missing_field(type, type.members[i].name(), fields)) return false;
    }
    return true;
}

bool ObjectReader::read_field(const BoundType& type, std::uint32_t index, const Node* node,
                              void* object) {
    const Part part = part_of(type, object, index);
    const std::size_t errors = report_.error_count();
    if (!read(part.type, {node}, part.object)) return false;
    const MemberRules& rules = rules_of(type, index);
    if (!has_range(rules) || report_.error_count() != errors) return true;
    const bool is_single = has_single_precision(part.type);
    const Node* const end = node->next();
    for (const Node* at = node; (at = next_outside(rules, is_single, tree_, at, end)) != end;
         ++at) {
        if (!report_.out_of_range(rules, is_single, at)) return false;
    }
    return true;
}

bool ObjectReader::read_the_rest(const BoundType& type, WrittenFields& fields, void* object) {
    WrittenField* next = fields.all().data();
    auto read_next = [&](void* key, void* item) {
        while (next->taken_at != 0) ++next;
        fields.take(*next);
        object_at<std::string>(key) = next->name;
        entry_value_ = next->value;
        return read(*type.item, {next->value}, item);
    };
    return type.fill(object, fields.all().size() - fields.taken_count(), filler_of(read_next));
}

bool ObjectReader::read_tagged(const BoundType& type, WrittenFields& fields, void* object) {
    const bool is_internal = type.shape == Shape::internally_tagged;
    const WrittenField* tag = take(fields, type.rules->tag);
    // Without an alternative, no field can be told from an unknown one.
    const auto give_up = [&](bool goes_on) {
        fields.take_all_of(type);
        return goes_on;
    };
    if (tag == nullptr) return give_up(report_.missing_field(type, type.rules->tag, fields));

    // Serde writes an internal tag as a string, and an adjacent one as a bare name.
    const Value written = value(tag->value);
    std::string_view name = written.kind() < Kind::unit ? variant_name(written) : "";
    if (is_internal ? !written.read(name) : name.empty()) {
        return give_up(report_.wrong_tag(type, tag->value));
    }
    const std::uint32_t index = find_named(type, name);
    if (index == type.count) return give_up(report_.unknown_variant(type, name, tag->value));
    const Payload payload = payload_of(type.members[index], type.emplace(object, index));
    if (is_internal) return read_flattened(payload.part.type, fields, payload.part.object);

    const WrittenField* content = take(fields, type.rules->content);
    if (content == nullptr) {
        return may_lack_content(payload) ||
               report_.missing_field(type, type.rules->content, fields);
    }
    const Buffering buffering(*this, content < tag);
    return read_content(type, index, payload, {content->value});
}

// A flattened variant is one field: its name is the alternative's, and its value the content.
bool ObjectReader::read_keyed_variant(const BoundType& type, WrittenFields& fields, void* object) {
    for (const WrittenField& field : fields.all()) {
        const std::uint32_t index = field.taken_at == 0 ? find_named(type, field.name) : type.count;
        if (index == type.count) continue;
        const WrittenField* last = take(fields, type.members[index].name(), rules_of(type, index));
        const Payload payload = payload_of(type.members[index], type.emplace(object, index));
        return read_content(type, index, payload, {last->value});
    }
    return report_.missing_variant(type, fields.container());
}

}  // namespace rondo::detail::binding
