// What the other libraries need of schemas. Not API.
#pragma once

#include <memory>
#include <string_view>

#include "rondo/detail/collector.h"
#include "rondo/schema.h"

namespace rondo::detail {

class Validator;

// Schemas::add() for a file that was found in a folder. Its error is kept until a type needs it,
// and a name that is taken stays as it is. So only a lack of memory fails.
RONDO_API Result<> add_found_schema(Schemas& schemas, std::string_view type_name,
                                    Result<Document> schema);

// Validates the properties in one document, and reports each mismatch as a warning. Like all
// properties, they are read with `implicit_some`.
class RONDO_API SchemaWarner {
public:
    // The document and the collector must outlive it.
    SchemaWarner(const Document& document, Collector& report) noexcept;
    ~SchemaWarner();

    // Paths in messages start with the name of the value's field.
    void validate(const Value& value, const SchemaType& type);

private:
    const Document& document_;
    Collector& report_;
    std::unique_ptr<Validator> validator_;  // made on first use
};

// Whether validate() would find no error under `implicit_some`. It builds no messages.
[[nodiscard]] RONDO_API bool fits_schema(const Value& value, const SchemaType& type);

}  // namespace rondo::detail
