// Checks many files of one project, and walks each mold once for all of them.
//
// Unlike a project's own library it also remembers the molds that have errors, so it does not
// notice when one is mended.
#pragma once

#include <mutex>
#include <vector>

#include "flatten/mold_loader.h"
#include "project/project_state.h"

namespace rondo::detail::inline scenes {

// Any thread may call it. No result depends on the order of the calls to problems_in().
class MoldSurvey {
public:
    explicit MoldSurvey(ProjectState& project)
        : project_(project), library_(project, project.library()->types()), loader_(library_) {}

    // The problems that lie in this file, but for a cycle of molds.
    [[nodiscard]] std::vector<Diagnostic> problems_in(const SharedSource& source);
    // The problems of every mold that those files use, directly or not, and the cycles among them.
    [[nodiscard]] std::vector<Diagnostic> problems_of_molds();

private:
    ProjectState& project_;
    std::mutex mutex_;
    MoldLibrary library_;
    MoldLoader loader_;
    // Stays set if a full heap ends a walk halfway, which leaves `loader_` of no further use.
    bool is_walk_unfinished_ = false;
};

}  // namespace rondo::detail::inline scenes
