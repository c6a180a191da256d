# Part of Rondo's tests, or a project of its own on an installed Rondo: see README.md.
cmake_minimum_required(VERSION 3.24)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(rondo_compat LANGUAGES CXX)
  find_package(rondo REQUIRED)
  find_program(command rondo REQUIRED)
  include(../../cmake/targets.cmake)
  enable_testing()
elseif(TARGET rondo)
  set(command $<TARGET_FILE:rondo>)
endif()
enable_language(C)
find_package(Python COMPONENTS Interpreter)

function(rondo_add_compat_program target)
  add_executable(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  # Optimising assertions takes far longer than running them.
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
  rondo_set_warnings(${target})
endfunction()

function(rondo_add_compat_tests release)
  string(REPLACE . _ suffix ${release})
  set(fixtures ${CMAKE_CURRENT_SOURCE_DIR}/${release}/fixtures)

  file(GLOB sources CONFIGURE_DEPENDS ${release}/cpp/*)
  set(program compat_${suffix}_cpp)
  rondo_add_compat_program(${program})
  target_include_directories(${program} PRIVATE ${release}/cpp)
  # The first release's folder has what runs the cases of all.
  target_sources(${program} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/0.1.0/cpp/main.cpp)
  target_include_directories(${program} PRIVATE 0.1.0/cpp)
  # Each folder is named for the library that it calls, which this build may have left out.
  set(has_every_library TRUE)
  foreach(source IN LISTS sources)
    cmake_path(GET source FILENAME library)
    if(NOT IS_DIRECTORY ${source})
      target_sources(${program} PRIVATE ${source})
    elseif(TARGET rondo::${library})
      file(GLOB calls CONFIGURE_DEPENDS ${source}/*.cpp)
      target_sources(${program} PRIVATE ${calls})
      target_link_libraries(${program} PRIVATE rondo::${library})
    else()
      set(has_every_library FALSE)
    endif()
  endforeach()
  add_test(NAME compat.${release}.cpp
    COMMAND ${program} ${fixtures} ${CMAKE_CURRENT_BINARY_DIR}/${release}-scratch)

  file(GLOB sources CONFIGURE_DEPENDS ${release}/c/*.c)
  rondo_add_compat_program(compat_${suffix}_c ${sources})
  target_link_libraries(compat_${suffix}_c PRIVATE rondo::parser)
  add_test(NAME compat.${release}.c COMMAND compat_${suffix}_c)

  if(command AND Python_FOUND AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME compat.${release}.commands COMMAND ${Python_EXECUTABLE}
      ${CMAKE_CURRENT_SOURCE_DIR}/${release}/commands_${suffix}.py ${command})
  endif()

  add_test(NAME compat.${release}.unchanged COMMAND ${CMAKE_COMMAND}
    -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${release} -P ${CMAKE_CURRENT_SOURCE_DIR}/checksums.cmake)

  # Only built on request. It is a target so that the linters read it.
  if(has_every_library)
    rondo_add_compat_program(compat_${suffix}_write_fixtures
      EXCLUDE_FROM_ALL ${release}/write_fixtures.cpp)
    target_link_libraries(compat_${suffix}_write_fixtures PRIVATE rondo::scene_state)
  endif()
endfunction()

# Listed by hand, so that deleting a whole folder fails too.
rondo_add_compat_tests(0.1.0)
rondo_add_compat_tests(0.2.0)
