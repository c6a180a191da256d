// A value of any RON that owns its text, for a field whose type is only known at run time.
//
//     struct Entity {
//         std::map<std::string, rondo::OwnedValue> components;
//     };
//     RONDO_STRUCT(Entity, components);
//
//     rondo::OwnedValue& light = entity.components["game::Light"];
//     rondo::Result<float> range = rondo::read<float>(light.value()["range"]);
//     rondo::Result<> changed = light.set_at("range", 12.5);
//
// It keeps names, spellings, layout and the comments inside it, and the extensions of the text that
// it came from. Copies are cheap: they share the text until one of them changes.
#pragma once

#include <memory>
#include <string_view>

#include "rondo/bind.h"
#include "rondo/document.h"
#include "rondo/edit.h"
#include "rondo/export.h"
#include "rondo/result.h"
#include "rondo/value.h"

namespace rondo {

namespace detail {
struct OwnedValueAccess;
}

class RONDO_API OwnedValue {
public:
    // Holds `()`.
    OwnedValue() noexcept = default;
    // Holds a number, a string or another scalar, the text of a `ron("Point(x: 1)")`, or a copy of
    // a Value of any document.
    static Result<OwnedValue> from(const NewValue& value);

    // The value, to look inside or to read() as a type. Valid until this changes or is destroyed.
    [[nodiscard]] Value value() const noexcept { return document().root(); }
    // The document whose root is value(), to make an Editor for apply(). Valid for as long.
    [[nodiscard]] const Document& document() const noexcept;

    // Replaces or adds the part that a query finds, as Editor::set_at() does.
    Result<> set_at(std::string_view query, const NewValue& part);
    // Removes the part that a query finds, as Editor::remove_at() does.
    Result<> remove_at(std::string_view query);
    // Takes on the edits of an editor of document(), which is invalid afterwards. Each change costs
    // a pass over the text, so make many at once with this. A change that fails changes nothing.
    Result<> apply(const Editor& editor);

    // Whether the two hold the same data, as equal() decides: spelling and comments do not count.
    friend bool operator==(const OwnedValue& a, const OwnedValue& b) noexcept {
        return equal(a.value(), b.value());
    }

private:
    friend struct detail::OwnedValueAccess;

    std::shared_ptr<const Document> document_;  // null for `()`
};

template <>
struct detail::BuiltInBinding<OwnedValue> {
    static constexpr BoundType describe() {
        return {.shape = Shape::owned, .size = sizeof(OwnedValue)};
    }
};

}  // namespace rondo
