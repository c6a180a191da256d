// Reads a document's nodes into an object, as its table describes.
#pragma once

#include <cstdint>

#include "bind/forms.h"
#include "bind/report.h"
#include "bind/rules.h"

namespace rondo::detail::binding {

// Each function returns false after an error, which report() then holds.
class ObjectReader {
public:
    // `value` is any that exists in the document to read.
    ObjectReader(const Value& value, const BindOptions& options) noexcept;

    bool read(const BoundType& type, Location location, void* object);
    // The same, and adds the values that it meets to `forms`.
    bool read_with_forms(const BoundType& type, Location location, void* object, Forms& forms);

    [[nodiscard]] Report& report() noexcept { return report_; }
    [[nodiscard]] Extensions extensions() const noexcept { return extensions_; }
    [[nodiscard]] Value value(const Node* node) const noexcept {
        return ValueAccess::make(tree_, node);
    }

private:
    bool read_value(const BoundType& type, Location location, void* object);
    bool read_example(const BoundType& type, Location location, void* object);
    bool read_item(const BoundType& type, const Node* node, void* object);
    bool read_scalar(const BoundType& type, const Node* node, void* object);
    bool read_integer(const BoundType& type, const Node* node, void* object);
    bool read_float(const BoundType& type, const Node* node, void* object);
    bool read_bytes(const BoundType& type, const Node* node, void* object);
    bool read_unit(const BoundType& type, Location location);
    bool read_nested(const BoundType& type, Location location, void* object);
    bool read_struct(const BoundType& type, Location location, void* object);
    bool read_fields(const BoundType& type, const Node* node, void* object);
    bool read_fields_in_any_order(const BoundType& type, const Node* node, const Node* first,
                                  void* object);
    bool read_range(const BoundType& type, const Node* node, void* object);
    bool read_tuple(const BoundType& type, Location location, void* object);
    bool read_container(const BoundType& type, const Node* node, void* object);
    bool read_optional(const BoundType& type, Location location, void* object);
    bool read_variant(const BoundType& type, const Node* node, void* object);
    bool read_hook(const BoundType& type, Location location, void* object);
    bool accept_name(const BoundType& type, const Node* node);
    bool is_overridden(const Node* field, const Node* end) const noexcept;

    const Tree* tree_;
    Extensions extensions_;
    std::uint32_t depth_left_;
    Report report_;
    bool takes_shortcuts_;  // past read(), for a list and for a struct without a name
    Forms* forms_ = nullptr;
    std::string_view field_;  // the nearest one around the value, while there are `forms_`
};

}  // namespace rondo::detail::binding
