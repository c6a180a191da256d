rondo_require(benchmark)

file(GLOB harness_sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(bench_harness STATIC ${harness_sources})
target_include_directories(bench_harness PUBLIC .)
target_link_libraries(bench_harness PUBLIC benchmark::benchmark)
target_compile_definitions(bench_harness PRIVATE
  RONDO_SHARED_DATA="${RONDO_SHARED_DATA}"
  RONDO_CXX="${CMAKE_CXX_COMPILER}" RONDO_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  RONDO_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, ${all_cxx_flags}")
rondo_set_warnings(bench_harness)

add_subdirectory(peers)

add_executable(rondo_bench main.cpp)
target_link_libraries(rondo_bench PRIVATE bench_harness)

# rondo_add_bench(NAME LIBRARY...) compiles the calling directory's sources as NAME_rows. They go
# into rondo_bench, and into NAME_bench, a program of their own.
function(rondo_add_bench name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name}_rows OBJECT ${sources})
  target_link_libraries(${name}_rows PUBLIC bench_harness ${ARGN})
  rondo_set_warnings(${name}_rows)
  add_executable(${name}_bench EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/main.cpp)
  set_target_properties(${name}_bench PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name}_bench PRIVATE ${name}_rows)
  target_link_libraries(rondo_bench PRIVATE ${name}_rows)
endfunction()

file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(FILTER suites INCLUDE REGEX "/CMakeLists.txt$")
list(FILTER suites EXCLUDE REGEX "^peers/")
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
