# rondo_add_example(NAME LIBRARIES library... [ARGS argument...]) makes example_NAME from the
# calling folder's sources, and a test that runs it in that folder.
function(rondo_add_example name)
  cmake_parse_arguments(PARSE_ARGV 1 example "" "" "LIBRARIES;ARGS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(example_${name} ${sources})
  target_link_libraries(example_${name} PRIVATE ${example_LIBRARIES})
  rondo_set_warnings(example_${name})
  add_test(NAME example.${name} COMMAND example_${name} ${example_ARGS}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

file(GLOB examples CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
# This one is a project of its own, which uses the installed package.
list(REMOVE_ITEM examples embed/CMakeLists.txt)
foreach(example IN LISTS examples)
  cmake_path(GET example PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
