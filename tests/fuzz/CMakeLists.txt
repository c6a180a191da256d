rondo_add_tests(fuzzing fuzz_support)
# One of these reaches into the parser, which a shared library does not allow.
if(TARGET fuzz_oracle AND NOT BUILD_SHARED_LIBS)
  file(GLOB oracle_tests CONFIGURE_DEPENDS oracle/*.cpp)
  target_sources(fuzzing_tests PRIVATE ${oracle_tests})
  target_link_libraries(fuzzing_tests PRIVATE fuzz_oracle)
endif()
