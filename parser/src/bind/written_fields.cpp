#include "bind/written_fields.h"

#include "compact.h"

namespace rondo::detail::binding {
namespace {

// The types whose names are being listed, innermost first. A type may flatten a pointer to itself.
struct OpenType {
    const BoundType* type;
    const OpenType* outer;
};

RONDO_COMPACT void visit_names(const BoundType& type, NameVisitor visit, const OpenType* outer) {
    for (const OpenType* open = outer; open != nullptr; open = open->outer) {
        if (open->type == &type) return;
    }
    const OpenType self{&type, outer};
    const auto add = [visit](std::string_view name) { visit.call(visit.context, name); };
    if (type.shape == Shape::map) return add({});
    if (type.shape == Shape::optional || type.shape == Shape::box) {
        return visit_names(*type.item, visit, &self);
    }
    if (is_tagged(type.shape)) add(type.rules->tag);
    if (type.shape == Shape::adjacently_tagged) return add(type.rules->content);
    const bool has_own_names = has_fields(type.shape) || type.shape == Shape::variant;
    if (!has_own_names && !is_variant(type.shape) && type.shape != Shape::newtype) return;
    for (std::uint32_t i = 0; i < type.count; ++i) {
        const MemberRules& rules = rules_of(type, i);
        if (!has_own_names || rules.is_flattened) {
            visit_names(*type.members[i].type, visit, &self);
            continue;
        }
        add(type.members[i].name());
        for (const char* alias : aliases_of(rules)) add(alias);
    }
}

}  // namespace

void for_each_name_of(const BoundType& type, NameVisitor visit) {
    visit_names(type, visit, nullptr);
}

bool takes_the_rest(const BoundType& type) noexcept {
    bool has_map = false;
    for_each_name_of(type, [&](std::string_view name) { has_map |= name.data() == nullptr; });
    return has_map;
}

bool WrittenFields::load(const Node* container) noexcept {
    container_ = container;
    const bool is_map = container->kind() == Kind::map;
    if (!fields_.reserve(count_nodes(container) / (is_map ? 2 : 1))) return false;
    for (const Node* node = container + 1; node != container->next(); node = node->next()) {
        const Value first = ValueAccess::make(&storage_, node);
        WrittenField field{.name = first.field_name(), .value = node};
        if (is_map) field = {first.get_or(""), node, node->next()};
        static_cast<void>(fields_.push_back(field));
        node = field.value;
    }
    return true;
}

const WrittenField* WrittenFields::take(std::string_view name, const MemberRules& rules) noexcept {
    const WrittenField* last = nullptr;
    for (WrittenField& field : fields_) {
        if (field.taken_at != 0 || (field.name != name && !is_alias(rules, field.name))) continue;
        take(field);
        last = &field;
    }
    return last;
}

RONDO_COMPACT void WrittenFields::take_all_of(const BoundType& type) noexcept {
    for_each_name_of(type, [this](std::string_view name) {
        for (WrittenField& field : fields_) {
            if (field.taken_at == 0 && (name.data() == nullptr || field.name == name)) take(field);
        }
    });
}

RONDO_COMPACT bool WrittenFields::has_any_of(const BoundType& type) noexcept {
    const std::uint32_t before = taken_count_;
    take_all_of(type);
    const bool has_any = taken_count_ != before;
    give_back(before);
    return has_any;
}

void WrittenFields::give_back(std::uint32_t count) noexcept {
    for (WrittenField& field : fields_) {
        if (field.taken_at > count) field.taken_at = 0;
    }
    taken_count_ = count;
}

}  // namespace rondo::detail::binding
