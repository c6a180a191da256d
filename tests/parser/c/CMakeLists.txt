enable_language(C)

add_executable(c_api_tests c_api_test.c)
target_link_libraries(c_api_tests PRIVATE rondo::parser)
set_target_properties(c_api_tests PROPERTIES
  C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
rondo_set_warnings(c_api_tests)
if(NOT MSVC)
  target_compile_options(c_api_tests PRIVATE -pedantic-errors -Wstrict-prototypes)
endif()
add_test(NAME c_api.c99 COMMAND c_api_tests)
