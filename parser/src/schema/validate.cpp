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

namespace {

Extensions extensions_of_property(const Value& value) noexcept {
    return binding::extensions_for(value, {.extensions = {.implicit_some = true}});
}

}  // namespace

SchemaWarner::SchemaWarner(const Document& document, Collector& report) noexcept
    : document_(document), report_(report) {}

SchemaWarner::~SchemaWarner() = default;

void SchemaWarner::validate(const Value& value, const SchemaType& type) {
    if (!type) return;
    if (!validator_) {
        validator_ =
            std::make_unique<Validator>(ValueAccess::storage(document_),
                                        extensions_of_property(value), &report_, Severity::warning);
    }
    const Node* node = ValueAccess::node(value);
    validator_->validate(node, *SchemaAccess::node(type), node, value.field_name());
}

bool fits_schema(const Value& value, const SchemaType& type) {
    if (!value || !type) return static_cast<bool>(value);
    Validator validator(ValueAccess::storage(value), extensions_of_property(value), nullptr,
                        Severity::error);
    const Node* node = ValueAccess::node(value);
    validator.validate(node, *SchemaAccess::node(type), node, {});
    return !validator.has_failed();
}

}  // namespace detail
}  // namespace rondo
