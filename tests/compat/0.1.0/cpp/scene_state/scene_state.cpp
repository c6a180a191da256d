#include <rondo/project.h>
#include <rondo/scene_state.h>

#include "check.h"

namespace compat {

CASE(scene_state_goes_there_and_back) {
    const rondo::Buffer bytes =
        *rondo::encode_scene_state({.changed = {{{1}, "active", false}}, .destroyed = {{2}}});
    const rondo::Result<rondo::SceneChanges> changes = rondo::decode_scene_state(bytes.view());
    REQUIRE(changes->changed.size() == 1 && changes->destroyed.size() == 1);
    CHECK(changes->changed[0].property == "active" && changes->changed[0].value == false);
    CHECK(fails_with(rondo::decode_scene_state("junk", {.file = "a.sav"}), "damaged-save"));

    const auto header = rondo::read_save_header(rondo::encode_scene_state({}, 3, {})->view());
    CHECK(header->format == rondo::SaveFormat::scene_state && header->game_version == 3);

    auto scene = rondo::Project::open(fixture_path("project"))
                     ->load(parsed(R"((version: 1, pieces: [(id: "1", type: "group")]))"));
    const auto warnings = rondo::restore_scene_state(*scene, bytes.view(), {});
    CHECK(any_has_code(*warnings, "unapplied-change"));
    CHECK(scene->find("1") && !scene->find("1").is_active());
}

}  // namespace compat
