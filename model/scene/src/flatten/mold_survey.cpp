#include "flatten/mold_survey.h"

#include <algorithm>
#include <utility>

namespace rondo::detail::inline scenes {

std::vector<Diagnostic> MoldSurvey::problems_in(const SharedSource& source) {
    if (!source->is_usable) return source->diagnostics;
    MoldLoader::Visit top{source};
    std::unique_lock lock(mutex_);
    if (std::exchange(is_walk_unfinished_, true)) return {out_of_memory()};
    const Result<> prepared = loader_.prepare(top);
    is_walk_unfinished_ = false;
    if (!prepared) {
        std::vector<Diagnostic> problems = source->diagnostics;
        problems.push_back(prepared.error());
        return problems;
    }
    const FlattenOptions options{.max_slots = loader_.slots_left()};
    lock.unlock();
    return std::move(
        flatten_source(project_, library_.types(), source, top.links(), options)->diagnostics);
}

// Which cycles a walk finds depends on where it enters them, so they are sought again by path.
std::vector<Diagnostic> MoldSurvey::problems_of_molds() {
    const std::lock_guard lock(mutex_);
    if (is_walk_unfinished_) return {out_of_memory()};
    std::vector<const MoldLoader::Visit*> molds = loader_.used_molds();
    std::sort(molds.begin(), molds.end(),
              [](const auto* a, const auto* b) { return a->source->path < b->source->path; });
    std::vector<Diagnostic> problems;
    std::vector<SharedSource> sources;
    for (const MoldLoader::Visit* mold : molds) {
        problems.insert(problems.end(), mold->diagnostics().begin(), mold->diagnostics().end());
        sources.push_back(mold->source);
    }
    const std::shared_ptr<MoldLibrary> library =
        MoldLibrary(project_, library_.types()).with(sources);
    const std::vector<Diagnostic> cycles = MoldLoader(*library).find_cycles(sources);
    problems.insert(problems.end(), cycles.begin(), cycles.end());
    return problems;
}

}  // namespace rondo::detail::inline scenes
