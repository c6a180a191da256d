if(NOT TARGET rondo::scene_state)
  return()
endif()

# Two runs of the game, so that only the save can carry the collected coin from one to the next.
set(save ${CMAKE_CURRENT_BINARY_DIR}/saves/one.sav)
rondo_add_example(platformer LIBRARIES rondo::scene_state ARGS ${save} new coin take door)
set_tests_properties(example.platformer PROPERTIES FIXTURES_SETUP platformer_save
  PASS_REGULAR_EXPRESSION "cave.level: 4 coins left, 0 gold.*cave.level: 3 coins left, 1 gold")

add_test(NAME example.platformer.resumed COMMAND example_platformer ${save} door
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(example.platformer.resumed PROPERTIES FIXTURES_REQUIRED platformer_save
  PASS_REGULAR_EXPRESSION "^levels/tower.level: .*cave.level: 3 coins left, 1 gold, 3 hp, holding the Key")

set(old_save ${CMAKE_CURRENT_BINARY_DIR}/old.sav)
add_test(NAME example.platformer.old_save COMMAND ${CMAKE_COMMAND} -E copy old.sav ${old_save}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(example.platformer.old_save PROPERTIES FIXTURES_SETUP platformer_old_save)
add_test(NAME example.platformer.updated COMMAND example_platformer ${old_save} hit
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(example.platformer.updated PROPERTIES FIXTURES_REQUIRED platformer_old_save
  PASS_REGULAR_EXPRESSION "^levels/cave.level: 3 coins left, 1 gold, 1 hp.*state: Chase, sight: .range: 160")
