set(table "")
foreach(source name IN ZIP_LISTS replayed_sources replayed_names)
  set_property(SOURCE ${source} PROPERTY
    COMPILE_DEFINITIONS LLVMFuzzerTestOneInput=rondo_fuzz_${name})
  string(APPEND table "RONDO_FUZZ_TARGET(${name})\n")
  # Where the fuzzers are built, they replay their own seeds.
  set(command fuzz_replay ${name})
  if(RONDO_BUILD_FUZZ)
    set(command fuzz_${name} -runs=0)
  endif()
  add_test(NAME corpus.${name} COMMAND ${command} ${PROJECT_SOURCE_DIR}/corpus/${name})
endforeach()
file(CONFIGURE OUTPUT fuzz_targets.inc CONTENT "${table}")

add_executable(fuzz_replay main.cpp ${replayed_sources})
set_target_properties(fuzz_replay PROPERTIES UNITY_BUILD OFF)
if(RONDO_BUILD_FUZZ)
  set_target_properties(fuzz_replay PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_compile_definitions(fuzz_replay PRIVATE RONDO_FUZZ_REPLAY)
target_include_directories(fuzz_replay PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(fuzz_replay PRIVATE
  fuzz_support fuzz_subjects $<TARGET_NAME_IF_EXISTS:fuzz_oracle>
  $<TARGET_NAME_IF_EXISTS:failing_new> $<TARGET_NAME_IF_EXISTS:lsp>)
# The time goes into the libraries; optimising the targets would only slow the build.
target_compile_options(fuzz_replay PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
rondo_set_warnings(fuzz_replay)
