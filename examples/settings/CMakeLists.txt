rondo_add_example(settings LIBRARIES rondo::parser rondo::io
  ARGS settings.ron ${CMAKE_CURRENT_BINARY_DIR}/settings.ron)

add_test(NAME example.settings.saved COMMAND ${CMAKE_COMMAND} -E compare_files
  ${CMAKE_CURRENT_SOURCE_DIR}/saved.ron ${CMAKE_CURRENT_BINARY_DIR}/settings.ron)
set_tests_properties(example.settings PROPERTIES FIXTURES_SETUP saved_settings)
set_tests_properties(example.settings.saved PROPERTIES FIXTURES_REQUIRED saved_settings)
