// What a property's default and schema say about the part at a path.
#pragma once

#include <absl/container/inlined_vector.h>

#include <string_view>

#include "level_file/property_path.h"
#include "storage/piece_type.h"

namespace rondo::detail::inline scenes {

class PartType {
public:
    // That of a whole property. `declared` is null for one that the piece's type lacks.
    explicit PartType(const DeclaredProperty* declared);

    // Moves on to the part that `step` names. `variant` is the name of the value that the step goes
    // into, since the default and the schema may describe other variants.
    void enter(const PropertyStep& step, std::string_view variant);
    // Moves on to any item of a list.
    void enter_item();

    // Whether the last step named a field that the default or the schema has.
    [[nodiscard]] bool is_known_field() const noexcept { return is_known_field_; }
    // The field that the schema has for an old name, or else `name`.
    [[nodiscard]] std::string_view current_name(std::string_view name) const;
    // Fails with `wrong-kind` unless the value is of the default's kind, or fits the schema, or
    // neither describes this part. `subject` names the part.
    Result<> check(const Cell& value, std::string_view subject) const;

    // The first warning about a field in the value that the default or the schema lacks, if any.
    [[nodiscard]] std::string unknown_field_in(const Cell& value) const;

private:
    using Types = absl::InlinedVector<SchemaType, 4>;

    // The types whose own items a step may name: what the options, variants and flattened fields
    // hold.
    [[nodiscard]] Types containers(std::string_view variant) const;

    Value example_;
    Types types_;  // several inside an untagged enum
    bool is_known_field_ = false;
};

}  // namespace rondo::detail::inline scenes
