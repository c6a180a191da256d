# The helper that starts the command is written for POSIX.
if(NOT TARGET rondo OR WIN32)
  return()
endif()

rondo_add_tests(cli)
foreach(library json io assets scene save scene_state)
  target_link_libraries(cli_tests PRIVATE $<TARGET_NAME_IF_EXISTS:rondo::${library}>)
endforeach()
target_compile_definitions(cli_tests PRIVATE RONDO_COMMAND="$<TARGET_FILE:rondo>")
add_dependencies(cli_tests rondo)
