// What the other libraries need of schemas. Not API.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "rondo/detail/collector.h"
#include "rondo/schema.h"

namespace rondo::detail {

class Validator;

// Schemas::add() for a file that was found in a folder. Its error is kept until a type needs it,
// and a name that is taken stays as it is. So only a lack of memory fails.
RONDO_API Result<> add_found_schema(Schemas& schemas, std::string_view type_name,
                                    Result<Document> schema);

// Validates many values of one document, and reports each mismatch as a warning.
class RONDO_API SchemaWarner {
public:
    // The document and the collector must outlive it.
    SchemaWarner(const Document& document, Collector& report);
    ~SchemaWarner();

    // Paths in messages start with `name`.
    void validate(const Value& value, const SchemaType& type, std::string_view name);

private:
    std::unique_ptr<Validator> validator_;
};

// Whether validate() would find no error. It builds no messages.
[[nodiscard]] RONDO_API bool fits_schema(const Value& value, const SchemaType& type);

// One step of a path in the syntax of a query: from `container` to its item at `index`. `key` is
// that item, or its key in a map. Empty for `Some` and for a range, which a query looks through.
[[nodiscard]] RONDO_API std::string query_step(const Value& container, const Value& key,
                                               std::size_t index);

}  // namespace rondo::detail
