// A type's properties, and which values each of them takes.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rondo/piece.h"

namespace rondo::detail::inline scenes {

class DeclaredProperty {
public:
    DeclaredProperty(Key key, const Origin& origin, const Value& value);

    // Whether a value is of the default's kind.
    [[nodiscard]] bool takes(const Value& value) const noexcept;
    // Whether a value without text is of the default's kind: a scalar, or a tuple of `count`
    // floats.
    [[nodiscard]] bool takes(Kind kind, std::size_t count) const noexcept;
    // "`speed` takes a float, not a list".
    [[nodiscard]] std::string mismatch(Kind found) const;

    [[nodiscard]] Key key() const noexcept { return key_; }
    [[nodiscard]] const Cell& cell() const noexcept { return cell_; }

private:
    Key key_;
    Cell cell_;
    Kind kind_;
    std::string_view name_;    // of a default such as `Idle` or `Vec2(0.0, 0.0)`
    std::vector<Kind> items_;  // of a tuple
};

struct PieceType {
    std::vector<DeclaredProperty> properties;  // by bit
    // If false, it stands for a type that nothing is known about, where any property is welcome.
    bool is_declared = false;
    const Prototype* prototype = nullptr;
};

// Null for a property that the type does not have.
inline const DeclaredProperty* declaration_of(const Prototype& prototype,
                                              const Slot& slot) noexcept {
    const std::vector<DeclaredProperty>& properties = prototype.declared->properties;
    return slot.bit < properties.size() ? &properties[slot.bit] : nullptr;
}

}  // namespace rondo::detail::inline scenes
