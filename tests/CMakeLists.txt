rondo_require(googletest)
include(GoogleTest)
if(TARGET gtest AND NOT MSVC)
  target_compile_options(gtest PRIVATE -O0)
endif()

set(RONDO_SHARED_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
  "Real files that the tests read in place")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(rondo_test_support STATIC ${support_sources})
target_include_directories(rondo_test_support PUBLIC .)
target_link_libraries(rondo_test_support PUBLIC rondo::parser GTest::gtest)
target_compile_definitions(rondo_test_support PRIVATE
  RONDO_SOURCE_DIR="${PROJECT_SOURCE_DIR}" RONDO_SHARED_DATA="${RONDO_SHARED_DATA}")
target_compile_options(rondo_test_support PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
rondo_set_warnings(rondo_test_support)

# Each folder with a CMakeLists.txt is one test program.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(FILTER suites INCLUDE REGEX "/CMakeLists.txt$")
list(FILTER suites EXCLUDE REGEX "/fixtures/")
if(RONDO_TEST_FOLDERS)
  list(JOIN RONDO_TEST_FOLDERS "|" wanted)
  list(FILTER suites INCLUDE REGEX "^(${wanted})/")
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
