// The words for the ways in which a value differs from its type.
#pragma once

#include <string>
#include <string_view>

#include "schema/schema_node.h"

namespace rondo::detail::mismatch {

std::string wrong_kind(const SchemaNode& type, const Value& value);
std::string out_of_range(const SchemaNode& type, const Value& number);
std::string out_of_bounds(const SchemaField& field, const Value& number);
std::string wrong_length(std::size_t expected, const Value& value);
std::string wrong_name(const SchemaNode& type, const Value& value);
std::string wrong_variant_form(const SchemaVariant& variant);
std::string unknown_variant(const SchemaNode& type, std::string_view name);
// For a tag that is none of `tags`.
std::string unknown_tag(const std::vector<std::string_view>& tags, const Value& value);
std::string unknown_field(const SchemaNode& type, std::string_view name);
std::string missing_type(const SchemaNode& type);
std::string missing_field(const SchemaNode& type, std::string_view name);

}  // namespace rondo::detail::mismatch
