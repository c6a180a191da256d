// The schemas of one Schemas, and which of them a name means.
#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "schema/schema_node.h"

namespace rondo::detail {

class SchemaSet {
public:
    // Keeps a schema, or the error of reading it. An empty name is entered in no table.
    SchemaDefinition& keep(std::unique_ptr<SchemaDefinition> definition);

    // Null if no schema has exactly this name.
    [[nodiscard]] SchemaDefinition* named(std::string_view name) const;
    // The schema that a `TypeRef` in the schema `from` means, or null.
    [[nodiscard]] SchemaDefinition* meant_by(std::string_view written, std::string_view from) const;
    // "; did you mean `game::Pet`?", or nothing.
    [[nodiscard]] std::string hint_for(std::string_view misspelt) const;

private:
    [[nodiscard]] SchemaDefinition* only_one_ending_in(std::string_view path,
                                                       std::string_view start) const;

    std::vector<std::unique_ptr<SchemaDefinition>> definitions_;
    // By the last segment of the name, and then by the whole name.
    std::map<std::pair<std::string_view, std::string_view>, SchemaDefinition*> by_name_;
};

// Makes `definition` and all that it refers to ready for use. After a failure it may be tried
// again.
Result<> link_schema(const SchemaSet& set, SchemaDefinition& definition);

}  // namespace rondo::detail
