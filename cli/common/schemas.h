// The checks of files against their schemas.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "framework/console.h"
#include "rondo/schema_finder.h"

namespace rondo::cli {

// `RON_SCHEMA_DIR`, if it is set.
std::vector<std::string> schema_folders_of_environment();

// The schema checks of one run. Many files may share a schema, whose own error is reported once.
class SchemaChecks {
public:
    // With a `schema_file`, that is the schema of every file but Rondo's metadata.
    explicit SchemaChecks(std::string schema_file);

    // Whether `schema_file` can be used, if there is one. If not, that is reported.
    bool accept_schema_file(Console& console);
    // From any thread. It reports what lies in this file, and keeps the rest for finish().
    void inspect(Console& console, const Document& document);
    // Reports the errors in schemas, but for the syntax errors of the files that were `checked`.
    void finish(Console& console, std::span<const std::string> checked);

private:
    Result<SchemaType> type_of(const Document& document);
    void keep_error(const Diagnostic& error);

    std::string schema_file_;
    std::mutex mutex_;
    SchemaFinder finder_;
    std::map<std::pair<std::string, std::uint64_t>, Diagnostic> errors_;  // by file and offset
};

}  // namespace rondo::cli
