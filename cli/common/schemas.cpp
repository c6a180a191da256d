#include "common/schemas.h"

#include <cstdlib>
#include <set>

#include "rondo/path.h"

namespace rondo::cli {
namespace {

// Other tools have files of that name too.
bool is_schema(const Document& document) {
    return document.file().ends_with(".schema.ron") && document.root().name() == "Schema";
}

// The console prints no more than its cap, and counts the rest.
std::size_t most_mismatches(const Console& console) {
    constexpr std::size_t most_counted = 10'000;
    const std::size_t cap = console.settings().max_diagnostics;
    return cap == 0 || cap > SIZE_MAX - most_counted ? SIZE_MAX : cap + most_counted;
}

}  // namespace

std::vector<std::string> schema_folders_of_environment() {
    const char* folder = std::getenv("RON_SCHEMA_DIR");
    if (folder == nullptr || *folder == '\0') return {};
    return {folder};
}

SchemaChecks::SchemaChecks(std::string schema_file)
    : schema_file_(std::move(schema_file)),
      finder_(native_file_system(), schema_folders_of_environment()) {}

bool SchemaChecks::accept_schema_file(Console& console) {
    return schema_file_.empty() || console.accept(finder_.load(schema_file_, schema_file_));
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

void SchemaChecks::inspect(Console& console, const Document& document) {
    const Result<SchemaType> type = type_of(document);
    if (!console.accept(type)) return;
    console.report(validate(document, *type, {.max_diagnostics = most_mismatches(console)}));
}

void SchemaChecks::finish(Console& console, std::span<const std::string> checked) {
    if (errors_.empty()) return;
    std::set<std::string> files;
    for (const std::string& file : checked) files.insert(path::normalise(file));
    for (const auto& [place, error] : errors_) {
        if (error.code == "bad-schema" || !files.contains(place.first)) console.report(error);
    }
}

}  // namespace rondo::cli
