// The public view of a type.
#include "schema/schema_node.h"

namespace rondo {

SchemaKind SchemaType::kind() const noexcept { return *this ? node_->kind : SchemaKind::any; }

std::string_view SchemaType::name() const noexcept {
    return *this ? node_->name : std::string_view();
}

Value SchemaType::definition() const noexcept { return *this ? node_->written : Value(); }

std::string_view SchemaType::doc() const noexcept {
    return *this ? node_->doc : std::string_view();
}

unsigned SchemaType::bits() const noexcept { return *this ? node_->bits : 0U; }

bool SchemaType::is_signed() const noexcept { return *this && node_->is_signed; }

std::span<const SchemaType> SchemaType::items() const noexcept {
    if (!*this) return {};
    return node_->items;
}

std::span<const SchemaField> SchemaType::fields() const noexcept {
    if (!*this) return {};
    return node_->fields;
}

std::span<const SchemaVariant> SchemaType::variants() const noexcept {
    if (!*this) return {};
    return node_->variants;
}

bool SchemaType::is_untagged() const noexcept { return *this && node_->is_untagged; }

}  // namespace rondo
