rondo_require(zlib)
rondo_add_library(save src)
target_link_libraries(rondo_save PUBLIC rondo::parser rondo::io PRIVATE ZLIB::ZLIB)

# Scene state is a target of its own, so that a game with only a slot bank links no scene.
rondo_add_library(scene_state scene_state)
target_link_libraries(rondo_scene_state PUBLIC rondo::save rondo::scene)
