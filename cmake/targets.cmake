# How Rondo's own targets are declared. Every flag here is private to them.

function(rondo_set_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${RONDO_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wconversion $<$<BOOL:${RONDO_WERROR}>:-Werror>)
    # GCC 12 sees overlaps and overflows that are not there in std::string's inlined code.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow)
    endif()
  endif()
endfunction()

# Gives TARGET the sources below each FOLDER, with the calling directory's include/ public and its
# src/ private.
function(rondo_set_up_library target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  target_sources(${target} PRIVATE ${sources})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    # Engines link it into shared libraries of their own.
    POSITION_INDEPENDENT_CODE ON
    # Releases keep the source compatible, not the binary.
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "SHARED_LIBRARY")
    target_compile_definitions(${target} PUBLIC RONDO_SHARED PRIVATE RONDO_BUILDING)
  endif()
  # Exceptions are as the parent project has them: see rondo/detail/heap_guard.h.
  if(MSVC)
    target_compile_options(${target} PRIVATE /GR- /wd4530)
  else()
    target_compile_options(${target} PRIVATE -fno-rtti)
    # So that a linker can drop what a game does not call.
    target_compile_options(${target} PRIVATE
      "$<$<CONFIG:Release,MinSizeRel,RelWithDebInfo>:-ffunction-sections;-fdata-sections>")
  endif()
  rondo_set_warnings(${target})
endfunction()

# rondo_add_library(NAME FOLDER...) makes rondo::NAME from the sources below each FOLDER.
function(rondo_add_library name)
  set(target rondo_${name})
  add_library(${target})
  add_library(rondo::${name} ALIAS ${target})
  rondo_set_up_library(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY RONDO_LIBRARIES ${name})
  # A subproject builds only what its parent links.
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT RONDO_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# rondo_add_tests(NAME LIBRARY...) makes the program NAME_tests from the calling directory's sources.
function(rondo_add_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  set(target ${name}_tests)
  add_executable(${target} ${sources})
  target_link_libraries(${target} PRIVATE rondo_test_support GTest::gtest_main ${ARGN})
  target_precompile_headers(${target} REUSE_FROM test_headers)
  # Optimising assertions takes far longer than running them.
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
  rondo_set_warnings(${target})
  if(CMAKE_CROSSCOMPILING)
    # An emulator takes longer to start than most tests do to run.
    add_test(NAME ${name} COMMAND ${target} --gtest_brief=1)
  else()
    gtest_discover_tests(${target} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endfunction()
