// The checks of files against their schemas.
#pragma once

#include <map>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "reports/reporter.h"
#include "rondo/schema_finder.h"

namespace rondo::reports {

// The schema checks of one run. Many files may share a schema, whose own error is reported once.
class SchemaChecks {
public:
    // With a `schema_file`, that is the schema of every file but Rondo's metadata.
    SchemaChecks(SchemaFinder& finder, std::string schema_file)
        : schema_file_(std::move(schema_file)), finder_(finder) {}

    // Whether `schema_file` can be used, if there is one. If not, that is reported.
    bool accept_schema_file(Reporter& reporter);
    // From any thread. It reports what lies in this file, and keeps the rest for finish().
    void inspect(Reporter& reporter, const Document& document);
    // Reports the errors in schemas, but for the syntax errors of the files that were `checked`.
    void finish(Reporter& reporter, std::span<const std::string> checked);

private:
    Result<SchemaType> type_of(const Document& document);
    void keep_error(const Diagnostic& error);

    std::string schema_file_;
    std::mutex mutex_;
    SchemaFinder& finder_;
    std::map<std::pair<std::string, std::uint64_t>, Diagnostic> errors_;  // by file and offset
};

}  // namespace rondo::reports
