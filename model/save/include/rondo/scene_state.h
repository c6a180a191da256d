// What has changed in a scene since its level was loaded, as bytes: the usual content of a level
// in a LevelArchive. It needs the library rondo::scene_state.
//
//     auto state = rondo::encode_scene_state(cave.changes());
//     ...
//     auto cave = project.load("levels/cave.level");
//     auto no_longer_apply = rondo::restore_scene_state(*cave, state->view());
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "rondo/buffer.h"
#include "rondo/export.h"
#include "rondo/save_format.h"
#include "rondo/scene.h"

namespace rondo {

// The bytes of a scene state that holds these changes, with the game's own version in its header.
RONDO_API Result<Buffer> encode_scene_state(const SceneChanges& changes,
                                            std::uint32_t game_version = 0,
                                            const Allocator& allocator = {});
// The changes in a scene state. Fails with `damaged-save`, `newer-save`, `wrong-save-format` or
// `too-large`.
RONDO_API Result<SceneChanges> decode_scene_state(std::string_view bytes,
                                                  const SaveOptions& options = {});

// Decodes a scene state and calls Scene::apply() on a freshly loaded scene. The result is a warning
// for each change that no longer applies, since the level or a mold was edited. The scene keeps
// those, and they are saved again. `options.max_memory` bounds the decoding together with all that
// the scene grows by. After `too-large`, load the scene again: some changes may have been applied.
RONDO_API Result<std::vector<Diagnostic>> restore_scene_state(Scene& scene, std::string_view bytes,
                                                              const SaveOptions& options = {});

}  // namespace rondo
