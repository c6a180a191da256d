rondo_add_tests(write rondo::json fuzz_support)
target_include_directories(write_tests PRIVATE ${PROJECT_SOURCE_DIR}/parser/src)
