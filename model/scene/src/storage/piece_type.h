// A type's properties, and which values each of them takes.
#pragma once

#include <absl/container/inlined_vector.h>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "hash_tables.h"
#include "rondo/detail/quoting.h"
#include "rondo/piece.h"
#include "rondo/schema.h"
#include "storage/cell.h"
#include "storage/default_shape.h"

namespace rondo::detail::inline scenes {

// What `properties` in project.ron says of a name, for every type that has it.
struct PropertyRules {
    bool has_schema = false;
    SchemaType schema;  // no type if it was not found
    std::vector<std::string_view> was;
    std::string_view doc;
    bool is_saved = true;
};

// Which values are of the kind of a default, or of a part of one.
class DefaultKind {
public:
    explicit DefaultKind(const Value& example);

    [[nodiscard]] bool takes(const Value& value) const noexcept;
    // For a cell with or without a text.
    [[nodiscard]] bool takes(const Cell& cell) const noexcept;
    // "`speed` takes a float, not a list".
    [[nodiscard]] std::string mismatch(std::string_view subject, Kind found) const;

private:
    Kind kind_;
    std::string_view name_;  // of a default such as `Idle` or `Vec2(0.0, 0.0)`
    std::string_view text_;
    absl::InlinedVector<Kind, 8> items_;  // of a tuple
};

class DeclaredProperty {
public:
    // One property's structs with the same `shape_number` have their parts at the same distances.
    // Zero is none.
    DeclaredProperty(Key key, const Origin& origin, const Value& value, const PropertyRules* rules,
                     std::uint8_t shape_number = 0);

    // Whether a value in a file is in force. With a schema it is, even if it gets a warning.
    [[nodiscard]] bool keeps(const Value& value) const noexcept {
        return rules_->has_schema || kind_.takes(value);
    }
    // Whether a value may be set: it is of the default's kind, or fits the schema.
    [[nodiscard]] bool takes(const Value& value) const;
    [[nodiscard]] const DefaultKind& kind() const noexcept { return kind_; }
    // Gives a cell of this property the number of the default's shape, if its value has that shape.
    void note_shape(Cell& cell, const Value& value) const noexcept {
        if (cell_.form == Cell::Form::other && cell_.count != 0 && has_shape_of_default(value)) {
            mark_shape(cell, value, cell_.count);
        }
    }
    // "`speed` takes a float, not a list".
    [[nodiscard]] std::string mismatch(Kind found) const;

    [[nodiscard]] Key key() const noexcept { return key_; }
    [[nodiscard]] const Cell& cell() const noexcept { return cell_; }
    [[nodiscard]] const PropertyRules& rules() const noexcept { return *rules_; }
    // Null if it has a schema, or if the default says nothing of what lies inside a value.
    [[nodiscard]] const DefaultShape* shape() const noexcept { return shape_.get(); }
    // Whether this is the `active` that a type has without naming it.
    [[nodiscard]] bool is_built_in() const noexcept;

private:
    [[nodiscard]] bool has_shape_of_default(const Value& value) const noexcept;

    Key key_;
    Cell cell_;
    DefaultKind kind_;
    const PropertyRules* rules_;
    std::shared_ptr<const DefaultShape> shape_;  // shared with the types that include this one
};

struct PieceType {
    std::vector<DeclaredProperty> properties;  // by bit
    // If false, it stands for a type that nothing is known about, where any property is welcome.
    bool is_declared = false;
    const Prototype* prototype = nullptr;
    HashMap<std::string_view, Key> renamed{};     // by old name
    std::vector<const PieceType*> included_by{};  // directly

    // The end of a message about a property's old name. Empty for any other.
    [[nodiscard]] std::string new_name_hint(std::string_view name) const {
        const std::string_view current = current_name(name);
        return current != name
                   ? "; " + in_backticks(name) + " is now called " + in_backticks(current)
                   : "";
    }
    // The end of a message that suggests one of its properties.
    [[nodiscard]] std::string hint_for(std::string_view misspelt) const {
        Suggestion suggestion(misspelt);
        for (const DeclaredProperty& each : properties) suggestion.consider(each.key().name());
        return suggestion.hint();
    }
    // The name of the property that a file means by `written`.
    [[nodiscard]] std::string_view current_name(std::string_view written) const {
        const auto found = renamed.find(written);
        return found != renamed.end() ? found->second.name() : written;
    }
};

// A text that is the same for two values if their parts have the same names and places.
std::string shape_signature(const Value& value);

// Null for a property that the type does not have.
inline const DeclaredProperty* declaration_of(const Prototype& prototype,
                                              const Slot& slot) noexcept {
    const std::vector<DeclaredProperty>& properties = prototype.declared->properties;
    return slot.bit < properties.size() ? &properties[slot.bit] : nullptr;
}

}  // namespace rondo::detail::inline scenes
