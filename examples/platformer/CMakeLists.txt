if(NOT TARGET rondo::scene_state)
  return()
endif()

# Two runs of the game, so that only the save can carry the collected coin from one to the next.
set(save ${CMAKE_CURRENT_BINARY_DIR}/saves/one.sav)
rondo_add_example(platformer LIBRARIES rondo::scene_state ARGS ${save} new coin door)
set_tests_properties(example.platformer PROPERTIES FIXTURES_SETUP platformer_save
  PASS_REGULAR_EXPRESSION "cave.level: 4 coins left, 0 gold.*cave.level: 3 coins left, 1 gold")

add_test(NAME example.platformer.resumed COMMAND example_platformer ${save} door
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(example.platformer.resumed PROPERTIES FIXTURES_REQUIRED platformer_save
  PASS_REGULAR_EXPRESSION "^levels/tower.level: .*cave.level: 3 coins left, 1 gold")
