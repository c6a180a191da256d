rondo_require(fast_float)
# base/ has no target of its own: every library links this one.
rondo_add_library(parser src ${PROJECT_SOURCE_DIR}/base/src)
target_include_directories(rondo_parser PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/base/include>)
target_link_libraries(rondo_parser PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
# How much GCC inlines into the kernels must not depend on which files share their batch.
set_source_files_properties(src/simd/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A processor with vectors never chooses this kernel, but the tests and benchmarks try it there.
if(RONDO_BUILD_TESTS OR RONDO_BUILD_BENCH OR RONDO_BUILD_FUZZ)
  target_compile_definitions(rondo_parser PRIVATE RONDO_SWAR)
endif()

# Reading JSON needs a JSON library, so it is a target of its own.
if(RONDO_BUILD_JSON)
  add_subdirectory(json)
endif()
