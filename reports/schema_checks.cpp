#include "reports/schema_checks.h"

#include <set>

#include "rondo/path.h"

namespace rondo::reports {
namespace {

// Other tools have files of that name too.
bool is_schema(const Document& document) {
    return document.file().ends_with(".schema.ron") && document.root().name() == "Schema";
}

}  // namespace

bool SchemaChecks::accept_schema_file(Reporter& reporter) {
    return schema_file_.empty() || reporter.accept(finder_.load(schema_file_, schema_file_));
}

Result<SchemaType> SchemaChecks::type_of(const Document& document) {
    const std::lock_guard lock(mutex_);
    if (is_schema(document)) {
        const Result<SchemaType> own = finder_.load(document.file(), document.file());
        if (!own) keep_error(own.error());
        return SchemaType();
    }
    const bool has_own = schema_file_.empty() || is_rondo_metadata(document.file());
    Result<SchemaType> type =
        has_own ? finder_.type_of(document) : finder_.load(schema_file_, document.file());
    if (type || type.error().severity == Severity::warning) return type;
    keep_error(type.error());
    return SchemaType();
}

void SchemaChecks::keep_error(const Diagnostic& error) {
    errors_.emplace(std::pair(path::normalise(error.place.file), error.place.offset), error);
}

void SchemaChecks::inspect(Reporter& reporter, const Document& document) {
    const Result<SchemaType> type = type_of(document);
    if (!reporter.accept(type)) return;
    reporter.report(validate(document, *type, {.max_diagnostics = reporter.most_to_count()}));
}

void SchemaChecks::finish(Reporter& reporter, std::span<const std::string> checked) {
    if (errors_.empty()) return;
    std::set<std::string> files;
    for (const std::string& file : checked) files.insert(path::normalise(file));
    for (const auto& [place, error] : errors_) {
        if (error.code == "bad-schema" || !files.contains(place.first)) reporter.report(error);
    }
}

}  // namespace rondo::reports
