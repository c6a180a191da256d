// The fields of one struct in a text, for the types that find theirs by name: those with aliases,
// flattened fields or a tag. Serde writes some of these as a map with string keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "bind/rules.h"
#include "rondo/detail/array.h"

namespace rondo::detail::binding {

struct WrittenField {
    std::string_view name;
    const Node* key = nullptr;  // null in a struct
    const Node* value = nullptr;
    std::uint32_t taken_at = 0;  // 0 until a type takes it, and then the count of taken fields
};

// Several types may share the fields. Each takes its own, and what is left over is unknown.
class WrittenFields {
public:
    explicit WrittenFields(const Storage& storage) noexcept
        : storage_(storage), fields_(storage.node_block.allocator()) {}

    // `container` is a struct, empty parentheses, or a map whose keys are strings. False if memory
    // ran out.
    [[nodiscard]] bool load(const Node* container) noexcept;

    [[nodiscard]] const Node* container() const noexcept { return container_; }
    [[nodiscard]] std::span<WrittenField> all() noexcept {
        return {fields_.data(), fields_.size()};
    }

    // Takes every free field with this name or one of its aliases, and returns the last, or null.
    const WrittenField* take(std::string_view name, const MemberRules& rules = no_rules) noexcept;
    void take(WrittenField& field) noexcept { field.taken_at = ++taken_count_; }
    // Takes every free field that a flattened `type` could take, in any of its alternatives.
    void take_all_of(const BoundType& type) noexcept;
    // Whether take_all_of() would take any.
    [[nodiscard]] bool has_any_of(const BoundType& type) noexcept;

    [[nodiscard]] std::uint32_t taken_count() const noexcept { return taken_count_; }
    // Frees the fields that were taken since taken_count() was `count`.
    void give_back(std::uint32_t count) noexcept;

private:
    const Storage& storage_;
    const Node* container_ = nullptr;
    Array<WrittenField> fields_;
    std::uint32_t taken_count_ = 0;
};

// Whether a type, if flattened, may take all the fields that are left: it is a map, or has one.
bool takes_the_rest(const BoundType& type) noexcept;

// Calls `visit` with the index of each flattened field of a struct, for as long as it returns true.
// Those that take the rest come last.
template <class Visit>
bool for_each_flattened(const BoundType& type, const Visit& visit) {
    for (const bool is_last_round : {false, true}) {
        for (std::uint32_t i = 0; i < type.count; ++i) {
            if (!rules_of(type, i).is_flattened) continue;
            if (takes_the_rest(*type.members[i].type) == is_last_round && !visit(i)) return false;
        }
    }
    return true;
}

// Calls `visit` with each name that a flattened `type` could take, in any of its alternatives.
// Aliases count. The name is null for a map, which takes any.
struct NameVisitor {
    void (*call)(void* context, std::string_view name);
    void* context;
};
void for_each_name_of(const BoundType& type, NameVisitor visit);

template <class Function>
void for_each_name_of(const BoundType& type, Function visit) {
    const auto call = [](void* context, std::string_view name) {
        (*static_cast<Function*>(context))(name);
    };
    for_each_name_of(type, NameVisitor{call, &visit});
}

}  // namespace rondo::detail::binding
