// Replaces each `TypeRef` by its type, refuses cycles, and builds the tables that validation uses.
// Every step can be repeated, since a failure leaves the schemas as far as they got.
#include <unordered_map>
#include <unordered_set>

#include "rondo/detail/quoting.h"
#include "rondo/detail/unicode.h"
#include "schema/schema_set.h"

namespace rondo::detail {
namespace {

// Flattening copies fields, so a small schema could otherwise fill the memory.
constexpr std::size_t most_flattened_fields = 1'000'000;

// `ron2` writes no schema for a generic's parameter, such as `T`, nor for Rust's own types.
bool never_has_schema(std::string_view name) noexcept {
    const bool is_parameter = name.size() == 1 || (name.size() == 2 && is_digit(name[1]));
    return is_parameter || name.starts_with("std::") || name.starts_with("core::") ||
           name.starts_with("alloc::");
}

Diagnostic schema_error(const SchemaNode& node, std::string message) {
    return {"bad-schema", std::move(message), node.written.place()};
}

// What the variant of an untagged enum is written as. A variant without data is `()`.
const SchemaNode* alternative_of(const SchemaVariant& variant) {
    static const SchemaNode unit = [] {
        SchemaNode node;
        node.kind = SchemaKind::unit;
        return node;
    }();
    const SchemaType content = variant.content;
    if (!content) return &unit;
    return SchemaAccess::node(content.items().size() == 1 ? content.items()[0] : content);
}

class SchemaLinker {
public:
    explicit SchemaLinker(const SchemaSet& set) : set_(set) {}

    Result<> link(SchemaDefinition& first) {
        if (Result<> found = find_targets(first); !found) return found;
        if (Result<> followed = follow_aliases(); !followed) return followed;
        for (SchemaDefinition* definition : unlinked_) {
            for (const SchemaReference& reference : definition->references) {
                if (reference.target != nullptr) *reference.place = reference.target->root;
            }
        }
        for (SchemaDefinition* definition : unlinked_) {
            for (SchemaNode& node : definition->nodes) {
                if (Result<> built = build_tables(node); !built) return built;
            }
        }
        if (Result<> checked = refuse_untagged_cycles(); !checked) return checked;
        for (SchemaDefinition* definition : unlinked_) definition->is_linked = true;
        return {};
    }

private:
    Result<> find_targets(SchemaDefinition& first) {
        std::unordered_set<const SchemaDefinition*> seen{&first};
        unlinked_ = {&first};
        for (std::size_t next = 0; next < unlinked_.size(); ++next) {
            SchemaDefinition& definition = *unlinked_[next];
            if (!definition.status) return definition.status;
            for (SchemaReference& reference : definition.references) {
                const std::string_view name = reference.stand_in->name;
                SchemaDefinition* target = reference.target = set_.meant_by(name, definition.name);
                if (target == nullptr) {
                    *reference.place = SchemaAccess::type(reference.stand_in);
                    reference.stand_in->is_missing = !never_has_schema(name);
                    if (hints_left_ != 0 && reference.stand_in->is_missing) {
                        --hints_left_;
                        reference.stand_in->hint = set_.hint_for(name);
                    }
                } else if (!target->is_linked && seen.insert(target).second) {
                    unlinked_.push_back(target);
                }
            }
        }
        return {};
    }

    // The schema that this one is only another name for, or null.
    static SchemaDefinition* aliased_by(SchemaDefinition& definition) noexcept {
        const bool is_alias = !definition.is_linked && !definition.references.empty() &&
                              definition.references[0].place == &definition.root;
        return is_alias ? definition.references[0].target : nullptr;
    }

    Result<> follow_aliases() {
        std::unordered_map<const SchemaDefinition*, bool> is_followed;
        std::vector<SchemaDefinition*> chain;
        for (SchemaDefinition* at : unlinked_) {
            for (; aliased_by(*at) != nullptr; at = aliased_by(*at)) {
                const auto [known, is_new] = is_followed.emplace(at, false);
                if (known->second) break;
                if (!is_new) {
                    return schema_error(at->nodes.front(), "the type " + in_backticks(at->name) +
                                                               " is only another name for itself");
                }
                chain.push_back(at);
            }
            for (; !chain.empty(); chain.pop_back()) {
                chain.back()->root = at->root;
                is_followed[chain.back()] = true;
            }
        }
        return {};
    }

    Result<> build_tables(SchemaNode& node) {
        node.index.clear();
        node.alternatives.clear();
        if (node.kind == SchemaKind::structure) {
            if (Result<> gathered = gather_members(node); !gathered) return gathered;
        }
        for (std::uint32_t i = 0; i < node.variants.size(); ++i) {
            add_names(node, node.variants[i], i);
            if (node.is_untagged) node.alternatives.push_back(alternative_of(node.variants[i]));
        }
        std::sort(node.index.begin(), node.index.end());
        return {};
    }

    template <class Named>
    static void add_names(SchemaNode& node, const Named& named, std::uint32_t position) {
        node.index.emplace_back(named.name, position);
        for (const std::string_view old : named.was) node.index.emplace_back(old, position);
    }

    Result<> gather_members(SchemaNode& node) {
        struct Open {
            const SchemaNode* type;
            std::size_t next;
            std::uint32_t group;
        };
        node.members.clear();
        node.required = node.groups = 0;
        node.rest = nullptr;
        std::vector<Open> open{{&node, 0, 0}};
        std::unordered_set<const SchemaNode*> is_open{&node};
        std::unordered_set<std::string_view> taken;
        while (!open.empty()) {
            Open& top = open.back();
            if (top.next == top.type->fields.size()) {
                is_open.erase(top.type);
                open.pop_back();
                continue;
            }
            const SchemaField& field = top.type->fields[top.next++];
            if (open.size() > 1) flattened_ += 1 + field.was.size();
            if (flattened_ > most_flattened_fields) {
                return schema_error(node, "more than 1,000,000 fields are flattened into structs");
            }
            if (!field.is_flattened) {
                if (taken.insert(field.name).second)
                    add_member(node, field, top.group, open.size() > 1);
                continue;
            }
            node.has_flattened = true;
            const SchemaNode* inner = SchemaAccess::node(field.type);
            const bool is_option = inner->kind == SchemaKind::option;
            if (is_option) inner = &inner->item(0);
            if (inner->kind != SchemaKind::structure) {
                if (node.rest == nullptr) node.rest = type_of_rest(*inner);
            } else if (is_open.insert(inner).second) {
                const bool may_be_absent = is_option || field.is_optional;
                open.push_back({inner, 0, may_be_absent ? ++node.groups : top.group});
            } else {
                return schema_error(*inner, "this struct is flattened into itself");
            }
        }
        return {};
    }

    static void add_member(SchemaNode& node, const SchemaField& field, std::uint32_t group,
                           bool is_flattened) {
        add_names(node, field, static_cast<std::uint32_t>(node.members.size()));
        const bool is_required = !field.is_optional && group == 0;
        node.members.push_back({field.name, SchemaAccess::node(field.type), &field, group,
                                is_required, field.minimum || field.maximum || !field.tag.empty(),
                                is_flattened});
        node.required += is_required ? 1 : 0;
    }

    // A flattened map takes the other fields. So does a flattened enum, whose are not checked.
    static const SchemaNode* type_of_rest(const SchemaNode& flattened) {
        static const SchemaNode anything;
        if (flattened.kind == SchemaKind::unit) return nullptr;
        if (flattened.is_missing) return &flattened;
        return flattened.kind == SchemaKind::map ? &flattened.item(1) : &anything;
    }

    // An untagged enum that is one of its own variants would be tried for ever.
    [[nodiscard]] Result<> refuse_untagged_cycles() const {
        std::unordered_map<const SchemaNode*, bool> is_finished;
        std::vector<std::pair<const SchemaNode*, std::size_t>> open;
        for (const SchemaDefinition* definition : unlinked_) {
            const SchemaNode* root = SchemaAccess::node(definition->root);
            if (is_finished.emplace(root, false).second) open.emplace_back(root, 0);
            while (!open.empty()) {
                auto& [type, next] = open.back();
                if (next == type->alternatives.size()) {
                    is_finished[type] = true;
                    open.pop_back();
                    continue;
                }
                const SchemaNode* inner = type->alternatives[next++];
                const auto [known, is_new] = is_finished.emplace(inner, false);
                if (is_new) {
                    open.emplace_back(inner, 0);
                } else if (!known->second) {
                    return schema_error(*inner, "the untagged enum " + in_backticks(inner->name) +
                                                    " is one of its own variants");
                }
            }
        }
        return {};
    }

    const SchemaSet& set_;
    std::vector<SchemaDefinition*> unlinked_;
    std::size_t flattened_ = 0;
    std::size_t hints_left_ = 20;  // each costs a pass over all the names
};

}  // namespace

Result<> link_schema(const SchemaSet& set, SchemaDefinition& definition) {
    return definition.is_linked ? Result<>() : SchemaLinker(set).link(definition);
}

}  // namespace rondo::detail
