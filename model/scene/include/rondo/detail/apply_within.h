// What restoring a scene state needs of a scene. Not API.
#pragma once

#include <cstdint>
#include <vector>

#include "rondo/scene.h"

namespace rondo::detail {

// Scene::apply(), which fails with `too-large` before it takes more than `max_memory` bytes. The
// molds that it reads are the project's, and do not count.
RONDO_API Result<std::vector<Diagnostic>> apply_within(Scene& scene, const SceneChanges& changes,
                                                       std::uint64_t max_memory);

}  // namespace rondo::detail
