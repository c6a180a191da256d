# Each targets/NAME.cpp is a fuzzer of its own, fuzz_NAME, if RONDO_BUILD_FUZZ is on. With the
# tests, all of them share one program, fuzz_replay, which runs them on corpus/NAME/.

set(RONDO_FUZZ_ENGINE "-fsanitize=fuzzer" CACHE STRING
  "Flags or libraries that link the fuzzing engine; they reach the fuzzers only")

function(rondo_collect_libraries directory result)
  get_directory_property(libraries DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  list(FILTER libraries INCLUDE REGEX "^rondo_")
  list(TRANSFORM libraries REPLACE "^rondo_" "rondo::")
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    rondo_collect_libraries(${child} below)
    list(APPEND libraries ${below})
  endforeach()
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

rondo_collect_libraries(${PROJECT_SOURCE_DIR} candidates)
add_library(fuzz_subjects INTERFACE)
foreach(library IN LISTS candidates)
  if(TARGET ${library})
    target_link_libraries(fuzz_subjects INTERFACE ${library})
  endif()
endforeach()

# The generator, the mutators and the invariants. Tests use them too.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp generator/*.cpp)
add_library(fuzz_support STATIC ${support_sources})
target_include_directories(fuzz_support PUBLIC .)
target_link_libraries(fuzz_support PUBLIC rondo::parser)
rondo_set_warnings(fuzz_support)

rondo_add_parts(oracle)

file(GLOB target_sources CONFIGURE_DEPENDS targets/*.cpp)
set(replayed_sources "")
set(replayed_names "")
foreach(source IN LISTS target_sources)
  cmake_path(GET source STEM name)
  file(STRINGS ${source} oracle_includes REGEX "^#include \"oracle/")
  if(oracle_includes AND NOT TARGET fuzz_oracle)
    continue()
  endif()
  list(APPEND replayed_sources ${source})
  list(APPEND replayed_names ${name})

  if(RONDO_BUILD_FUZZ)
    separate_arguments(engine NATIVE_COMMAND "${RONDO_FUZZ_ENGINE}")
    add_executable(fuzz_${name} ${source})
    set_target_properties(fuzz_${name} PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(fuzz_${name} PRIVATE ${engine} fuzz_support fuzz_subjects)
    if(oracle_includes)
      target_link_libraries(fuzz_${name} PRIVATE fuzz_oracle)
    endif()
    rondo_set_warnings(fuzz_${name})
  endif()
endforeach()

if(replayed_names)
  add_subdirectory(replay)
endif()
