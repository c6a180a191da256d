// The ways into the validator.
#include "rondo/detail/schema_tools.h"
#include "schema/validator.h"

namespace rondo {

std::vector<Diagnostic> validate(const Value& value, const SchemaType& type,
                                 const ValidateOptions& options) {
    if (!value) return {value.error()};
    if (!type) return {};
    const detail::Storage* storage = detail::ValueAccess::storage(value);
    detail::Collector report =
        storage->collector(std::max<std::size_t>(options.max_diagnostics, 1));
    const Extensions extensions =
        detail::binding::extensions_for(value, {.extensions = options.extensions});
    detail::Validator(storage, extensions, &report, Severity::error)
        .validate(detail::ValueAccess::node(value), *detail::SchemaAccess::node(type),
                  storage->nodes, {});
    return report.finish();
}

std::vector<Diagnostic> validate(const Document& document, const SchemaType& type,
                                 const ValidateOptions& options) {
    return validate(document.root(), type, options);
}

namespace detail {

SchemaWarner::SchemaWarner(const Document& document, Collector& report)
    : validator_(std::make_unique<Validator>(ValueAccess::storage(document), document.extensions(),
                                             &report, Severity::warning)) {}

SchemaWarner::~SchemaWarner() = default;

void SchemaWarner::validate(const Value& value, const SchemaType& type, std::string_view name) {
    const Node* node = ValueAccess::node(value);
    validator_->validate(node, *SchemaAccess::node(type), node, name);
}

bool fits_schema(const Value& value, const SchemaType& type) {
    if (!value || !type) return static_cast<bool>(value);
    const Storage* storage = ValueAccess::storage(value);
    Validator validator(storage, storage->extensions, nullptr, Severity::error);
    const Node* node = ValueAccess::node(value);
    validator.validate(node, *SchemaAccess::node(type), node, {});
    return !validator.has_failed();
}

}  // namespace detail
}  // namespace rondo
