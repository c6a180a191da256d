// The scene and asset checks of levels, molds and project.ron.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "reports/projects.h"
#include "reports/reporter.h"

namespace rondo::reports {

// The scene and asset checks of one run. Many levels may share a mold or a project, whose problems
// are reported once.
class SceneChecks {
public:
    explicit SceneChecks(Projects& projects) : projects_(projects) {}

    // From any thread. It reports what lies in this file, and keeps the rest for finish().
    void inspect(Reporter& reporter, const std::string& path, Document document);
    // From any thread. Notes a file whose own errors have been reported, and which has no document.
    void pass_over(const std::string& path);
    // Reports, once each, the problems in other files that the inspected ones led to.
    void finish(Reporter& reporter);

private:
    using Identity = std::tuple<std::string, std::uint64_t, std::string_view, std::string>;

    const Inspector& inspector_of(const Project& project);
    std::vector<Diagnostic> find_problems(const std::string& path, Document document);
    static Identity identity(const Diagnostic& diagnostic);

    Projects& projects_;
    std::mutex mutex_;
    std::map<std::string_view, Inspector> inspectors_;  // by root
    std::set<std::string> passed_over_;
    std::set<Identity> reported_;
    std::map<Identity, Diagnostic> elsewhere_;
};

}  // namespace rondo::reports
