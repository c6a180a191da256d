// One run of `rondo check` over any number of files.
#pragma once

#include <span>
#include <string>

#include "reports/scene_checks.h"
#include "reports/schema_checks.h"
#include "rondo/files.h"

namespace rondo::reports {

struct CheckOptions {
    bool syntax_only = false;
    // If there is one, it is the schema of every file but Rondo's metadata.
    std::string schema_file{};
};

class CheckRun {
public:
    CheckRun(Projects& projects, const CheckOptions& options)
        : syntax_only_(options.syntax_only),
          schemas_(projects.schemas(), options.schema_file),
          scenes_(projects) {}

    // Whether `schema_file` can be used, if there is one. If not, that is reported.
    bool accept_schema_file(Reporter& reporter) { return schemas_.accept_schema_file(reporter); }
    // From any thread. It reports what lies in this file, and keeps the rest for finish().
    void check(Reporter& reporter, Parser& parser, const std::string& path, Result<TextFile> read);
    // Reports, once each, the problems in other files that the `checked` ones led to.
    void finish(Reporter& reporter, std::span<const std::string> checked) {
        schemas_.finish(reporter, checked);
        scenes_.finish(reporter);
    }

private:
    bool syntax_only_;
    SchemaChecks schemas_;
    SceneChecks scenes_;
};

}  // namespace rondo::reports
