rondo_add_tests(schema rondo::parser rondo::io fuzz_support)
if(TARGET fuzz_ron2)
  target_link_libraries(schema_tests PRIVATE fuzz_ron2)
endif()
