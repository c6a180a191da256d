rondo_require(zlib)
rondo_add_library(save src mexp)
# The code in src/ reaches mexp/ only through the table in game_formats.cpp.
target_sources(rondo_save PRIVATE game_formats.cpp)
target_include_directories(rondo_save PRIVATE .)
target_link_libraries(rondo_save PUBLIC rondo::parser rondo::io PRIVATE ZLIB::ZLIB)

# Scene state is a target of its own, so that a game with only a slot bank links no scene.
rondo_add_library(scene_state scene_state)
target_link_libraries(rondo_scene_state PUBLIC rondo::save rondo::scene)
