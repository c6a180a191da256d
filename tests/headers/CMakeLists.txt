# The compiler is the test here, so these would give the same answer in every kind of build.
if(MSVC OR NOT (CMAKE_BUILD_TYPE STREQUAL "Release" OR RONDO_TEST_FOLDERS))
  return()
endif()

separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
set(compile ${CMAKE_CXX_COMPILER} ${flags} -std=c++20 -fsyntax-only -Wall -Wextra -Wconversion -Werror)

set(standard_includes "")
set(our_includes "")
get_property(libraries GLOBAL PROPERTY RONDO_LIBRARIES)
set(all_folders ${PROJECT_SOURCE_DIR}/base/include)
foreach(library IN LISTS libraries)
  get_target_property(source_dir rondo_${library} SOURCE_DIR)
  list(APPEND all_folders ${source_dir}/include)
endforeach()
list(REMOVE_DUPLICATES all_folders)
foreach(folder IN LISTS all_folders)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.h)
  foreach(header IN LISTS headers)
    file(STRINGS ${folder}/${header} lines REGEX "^#include <[a-z_]+>$")
    list(APPEND standard_includes ${lines})
    if(NOT header MATCHES "/detail/")
      list(APPEND public_headers ${header})
    endif()
  endforeach()
endforeach()
list(TRANSFORM all_folders PREPEND -I)

foreach(header IN LISTS public_headers)
  string(APPEND our_includes "#include <${header}>\n")
  if(NOT RONDO_TEST_FOLDERS)
    file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
    add_test(NAME headers.alone.${header} COMMAND ${compile} ${all_folders} ${header}.cpp)
  endif()
endforeach()

list(REMOVE_DUPLICATES standard_includes)
list(JOIN standard_includes "\n" standard_includes)
configure_file(hostile_macros.cpp.in hostile_macros.cpp @ONLY)
add_test(NAME headers.after_hostile_macros COMMAND ${compile} ${all_folders} hostile_macros.cpp)

# One run of the compiler, since it goes on after each error. The order of its errors is its own.
configure_file(bad_declarations.cpp.in bad_declarations.cpp COPYONLY)
add_test(NAME headers.bad_declarations_name_their_mistake
  COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${compile};${all_folders};bad_declarations.cpp"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_messages.cmake)
