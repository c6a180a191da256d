rondo_require(fast_float)
# base/ has no target of its own: every library links this one.
rondo_add_library(parser src ${PROJECT_SOURCE_DIR}/base/src)
target_include_directories(rondo_parser PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/base/include>)
target_link_libraries(rondo_parser PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)
# How much GCC inlines into the kernels must not depend on which files share their batch.
set_source_files_properties(src/simd/kernel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Compiling file by file spends most of its time on the same headers and templates. A linker takes a whole
# object or none of it, so each group holds what a program tends to use together.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(rondo_parser PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources rondo_parser SOURCES)
  foreach(source IN LISTS sources)
    file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
    set(group writing)
    if(name MATCHES "^base/|^parser/src/([^/]*$|diagnose/|document/|read/|syntax/tokenizer)")
      set(group reading)
    elseif(name MATCHES "^parser/src/(bind|compare)/")
      set(group binding)
    elseif(name MATCHES "^parser/src/(c|schema)/")
      set(group schemas)
    endif()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endif()
# A processor with vectors never chooses this kernel, but the tests and benchmarks try it there.
if(RONDO_BUILD_TESTS OR RONDO_BUILD_BENCH OR RONDO_BUILD_FUZZ)
  target_compile_definitions(rondo_parser PRIVATE RONDO_SWAR)
endif()

# The packages also carry the parser as a shared library, for languages that load the C API. Were it
# named librondo_parser.so, programs that link with -lrondo_parser would get it for the static one.
if(PROJECT_IS_TOP_LEVEL AND RONDO_INSTALL AND CMAKE_SYSTEM_NAME MATCHES "Linux|Darwin")
  add_library(shared_parser SHARED EXCLUDE_FROM_ALL)
  rondo_set_up_library(shared_parser src ${PROJECT_SOURCE_DIR}/base/src)
  target_include_directories(shared_parser PRIVATE ${PROJECT_SOURCE_DIR}/base/include)
  target_link_libraries(shared_parser PRIVATE FastFloat::fast_float)
  # clang-tidy would read the same sources twice.
  set_target_properties(shared_parser PROPERTIES OUTPUT_NAME rondo EXPORT_COMPILE_COMMANDS OFF)
endif()

# Reading JSON needs a JSON library, so it is a target of its own.
if(RONDO_BUILD_JSON)
  add_subdirectory(json)
endif()
