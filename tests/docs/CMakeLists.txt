# One test for each page: see check_samples.py.
find_package(Python COMPONENTS Interpreter)
if(NOT Python_FOUND OR NOT CMAKE_BUILD_TYPE STREQUAL "Release" OR NOT TARGET rondo
   OR NOT RONDO_BUILD_MODEL OR NOT UNIX OR BUILD_SHARED_LIBS)
  return()
endif()

rondo_require(abseil)
rondo_require(zlib)

# Adds TARGET to the front of `ordered`, after all that it links: the order that a linker needs.
function(rondo_order_for_linking target)
  if(NOT TARGET ${target} OR target IN_LIST ordered)
    return()
  endif()
  get_target_property(links ${target} INTERFACE_LINK_LIBRARIES)
  string(REGEX MATCHALL "[A-Za-z]+::[A-Za-z0-9_]+" links "${links}")
  foreach(link IN LISTS links)
    rondo_order_for_linking(${link})
  endforeach()
  set(ordered ${target} ${ordered} PARENT_SCOPE)
endfunction()

set(ordered "")
separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
separate_arguments(link NATIVE_COMMAND "${CMAKE_EXE_LINKER_FLAGS} -pthread")
list(APPEND flags -I${PROJECT_SOURCE_DIR}/base/include)
get_property(libraries GLOBAL PROPERTY RONDO_LIBRARIES)
foreach(library IN LISTS libraries)
  rondo_order_for_linking(rondo::${library})
  get_target_property(source_dir rondo_${library} SOURCE_DIR)
  list(APPEND flags -I${source_dir}/include)
endforeach()
foreach(target IN LISTS ordered)
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    list(APPEND link $<TARGET_LINKER_FILE:${target}>)
  endif()
endforeach()
list(TRANSFORM flags PREPEND --flag=)
list(TRANSFORM link PREPEND --link=)
set(check_samples ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_samples.py
  --rondo $<TARGET_FILE:rondo> --compiler ${CMAKE_CXX_COMPILER} ${flags} ${link})

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page IN LISTS pages)
  cmake_path(GET page STEM name)
  add_test(NAME docs.${name} COMMAND ${check_samples} ${page})
endforeach()

add_test(NAME docs.every_kind_of_broken_sample_is_found
  COMMAND ${check_samples} ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/broken.md)
set_tests_properties(docs.every_kind_of_broken_sample_is_found PROPERTIES
  PASS_REGULAR_EXPRESSION "broken.md: 0 of 8 samples work")
