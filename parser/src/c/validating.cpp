#include "c/bridge.h"
#include "compact.h"
#include "rondo/detail/heap_guard.h"
#include "rondo/schema.h"

struct rondo_schemas {
    rondo::Allocator allocator;
    rondo::Schemas set{};
    bool is_in_use = false;  // the references between its types are settled
};

namespace rondo::detail::c_api {
namespace {

RONDO_COMPACT Result<> add_schema(rondo_schemas* schemas, std::string_view type_name,
                                  std::string_view text) {
    if (schemas == nullptr) return invalid_argument("there is no set of schemas");
    if (schemas->is_in_use) return invalid_argument("add every schema before validating");
    Result<Document> schema = parse(text, {.file = type_name});
    return schema ? schemas->set.add(type_name, *std::move(schema)) : schema.error();
}

RONDO_COMPACT Result<std::vector<Diagnostic>> find_mismatches(rondo_schemas* schemas,
                                                              std::string_view type_name,
                                                              const Value& value) RONDO_TRY {
    if (schemas == nullptr) return invalid_argument("there is no set of schemas");
    if (!value) return value.error();
    const Result<SchemaType> type = schemas->set.find(type_name);
    if (!type) return type.error();
    schemas->is_in_use = true;
    return validate(value, *type);
}
RONDO_OR_OUT_OF_MEMORY

}  // namespace

// In a namespace these are new declarations, so each says again that it is exported.
extern "C" {

RONDO_API rondo_schemas* rondo_schemas_new(void) { return new_handle<rondo_schemas>(Allocator()); }

RONDO_API void rondo_schemas_free(rondo_schemas* schemas) { free_handle(schemas); }

RONDO_API bool rondo_schemas_add(rondo_schemas* schemas, const char* type_name, const char* text,
                                 size_t size, rondo_error** error) {
    const Result<> added = add_schema(schemas, to_view(type_name), to_view(text, size));
    if (!added) set_error(error, added.error());
    return added.ok();
}

RONDO_COMPACT RONDO_API bool rondo_validate(rondo_schemas* schemas, const char* type_name,
                                            rondo_value value, rondo_problem_handler handler,
                                            void* context, rondo_error** error) {
    const Result<std::vector<Diagnostic>> problems =
        find_mismatches(schemas, to_view(type_name), to_value(value));
    if (!problems) set_error(error, problems.error());
    bool fits = problems.ok();
    for (const Diagnostic& problem : *problems) {
        const bool is_warning = problem.severity == Severity::warning;
        if (!is_warning) set_error(error, problem);
        fits = fits && is_warning;
        if (handler == nullptr) continue;
        rondo_error* shown = nullptr;
        set_error(&shown, problem);
        handler(context, shown, is_warning);
        rondo_error_free(shown);
    }
    return fits;
}

}  // extern "C"
}  // namespace rondo::detail::c_api
