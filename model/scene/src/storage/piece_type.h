// A type's properties, and which values each of them takes.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "hash_tables.h"
#include "rondo/piece.h"
#include "rondo/schema.h"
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

class DeclaredProperty {
public:
    DeclaredProperty(Key key, const Origin& origin, const Value& value, const PropertyRules* rules);

    // Whether a value in a file is in force. With a schema it is, even if it gets a warning.
    [[nodiscard]] bool keeps(const Value& value) const noexcept {
        return rules_->has_schema || is_like_default(value);
    }
    // Whether a value may be set: it is of the default's kind, or fits the schema.
    [[nodiscard]] bool takes(const Value& value) const;
    // Whether a value without text is of the default's kind: a scalar, or a tuple of `count`
    // floats.
    [[nodiscard]] bool takes(Kind kind, std::size_t count) const noexcept;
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
    [[nodiscard]] bool is_like_default(const Value& value) const noexcept;

    Key key_;
    Cell cell_;
    Kind kind_;
    std::string_view name_;    // of a default such as `Idle` or `Vec2(0.0, 0.0)`
    std::vector<Kind> items_;  // of a tuple
    const PropertyRules* rules_;
    std::shared_ptr<const DefaultShape> shape_;  // shared with the types that include this one
};

struct PieceType {
    std::vector<DeclaredProperty> properties;  // by bit
    // If false, it stands for a type that nothing is known about, where any property is welcome.
    bool is_declared = false;
    const Prototype* prototype = nullptr;
    HashMap<std::string_view, Key> renamed{};  // by old name

    // The name of the property that a file means by `written`.
    [[nodiscard]] std::string_view current_name(std::string_view written) const {
        const auto found = renamed.find(written);
        return found != renamed.end() ? found->second.name() : written;
    }
};

// Null for a property that the type does not have.
inline const DeclaredProperty* declaration_of(const Prototype& prototype,
                                              const Slot& slot) noexcept {
    const std::vector<DeclaredProperty>& properties = prototype.declared->properties;
    return slot.bit < properties.size() ? &properties[slot.bit] : nullptr;
}

}  // namespace rondo::detail::inline scenes
