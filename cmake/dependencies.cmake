# rondo_require(NAME) finds a dependency on the system, or else fetches a pinned release.
include(FetchContent)

# An option that is on in Rondo's own build, and in a subproject if the system has all the headers.
function(rondo_option_if_present option help)
  set(default ON)
  if(NOT PROJECT_IS_TOP_LEVEL)
    foreach(header IN LISTS ARGN)
      set(folder NOTFOUND)
      find_path(folder ${header} NO_CACHE)
      if(NOT folder)
        set(default OFF)
      endif()
    endforeach()
  endif()
  option(${option} ${help} ${default})
endfunction()

# The releases that are fetched: the repository on GitHub, the tag, and the SHA-256 of its archive.
set(rondo_pin_absl abseil/abseil-cpp 20240722.0
  f50e5ac311a81382da7fa75b97310e4b9006474f9560ac46f54a9967f07d4ae3)
set(rondo_pin_benchmark google/benchmark v1.7.1
  6430e4092653380d9dc4ccb45a1e2dc9259d581f4866dc0759713126056bc1d7)
set(rondo_pin_cli11 CLIUtils/CLI11 v2.1.2
  26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
set(rondo_pin_fast_float fastfloat/fast_float v3.9.0
  a10443e13748291709b422b2da49fc6753a1a43bf24205d4600595dfe3d811bb)
set(rondo_pin_googletest google/googletest release-1.12.1
  81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2)
set(rondo_pin_rapidjson Tencent/rapidjson v1.1.0
  bf7ced29704a1e696fbccf2a2b4ea068e7774fa37f6d7dd4039d0787f8bed98e)
set(rondo_pin_xxhash Cyan4973/xxHash v0.8.1
  3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)
set(rondo_pin_zlib madler/zlib v1.3.1
  17e88863f3600672ab49182f217281b6fc4d3c762bde361935e436a95214d05c)

# rondo_fetch(NAME [ARGUMENT...]) sets NAME_SOURCE_DIR and NAME_BINARY_DIR. An archive, unlike a clone,
# brings no submodules.
macro(rondo_fetch name)
  list(GET rondo_pin_${name} 0 repository)
  list(GET rondo_pin_${name} 1 tag)
  list(GET rondo_pin_${name} 2 hash)
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/${tag}.tar.gz
    URL_HASH SHA256=${hash} ${ARGN})
  FetchContent_MakeAvailable(${name})
endmacro()

# Only the sources of a dependency: a subfolder that does not exist keeps its own build out.
macro(rondo_fetch_sources name)
  rondo_fetch(${name} SOURCE_SUBDIR sources-only)
endmacro()

# An imported target for a dependency that is used as headers alone.
function(rondo_header_dependency target header name folder)
  if(TARGET ${target})
    return()
  endif()
  find_path(RONDO_${name}_INCLUDE_DIR ${header})
  set(directory ${RONDO_${name}_INCLUDE_DIR})
  if(NOT directory)
    rondo_fetch_sources(${name})
    set(directory ${${name}_SOURCE_DIR}/${folder})
  endif()
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${directory})
endfunction()

function(rondo_require name)
  # Others' sources are not written to share a file.
  set(CMAKE_UNITY_BUILD OFF)
  # Only what is linked is built, unless it has to be installed beside static libraries.
  set(unless_linked EXCLUDE_FROM_ALL)
  if(RONDO_INSTALL)
    set(unless_linked "")
  endif()
  if(name STREQUAL "fast_float")
    find_package(FastFloat QUIET)
    rondo_header_dependency(FastFloat::fast_float fast_float/fast_float.h fast_float include)
  elseif(name STREQUAL "xxhash")
    # Compiled in with XXH_INLINE_ALL, so that it cannot clash with an engine's own copy.
    rondo_header_dependency(xxHash::headers xxhash.h xxhash .)
  elseif(name STREQUAL "rapidjson")
    rondo_header_dependency(RapidJSON::headers rapidjson/reader.h rapidjson include)
  elseif(name STREQUAL "cli11")
    find_package(CLI11 QUIET)
    rondo_header_dependency(CLI11::CLI11 CLI/CLI.hpp cli11 include)
  elseif(name STREQUAL "abseil")
    if(NOT TARGET absl::base)
      find_package(absl QUIET)
    endif()
    if(NOT TARGET absl::base)
      set(ABSL_PROPAGATE_CXX_STD ON)
      set(ABSL_ENABLE_INSTALL ${RONDO_INSTALL})
      set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
      set(CMAKE_POSITION_INDEPENDENT_CODE ON)
      # Under an older standard, its string_view would be another type than ours.
      set(CMAKE_CXX_STANDARD 20)
      rondo_fetch_sources(absl)
      add_subdirectory(${absl_SOURCE_DIR} ${absl_BINARY_DIR} ${unless_linked})
      # As with the system's Abseil, our warnings do not apply to its headers.
      set_property(TARGET absl_flat_hash_map APPEND PROPERTY
        INTERFACE_SYSTEM_INCLUDE_DIRECTORIES $<BUILD_INTERFACE:${absl_SOURCE_DIR}>)
    endif()
  elseif(name STREQUAL "zlib")
    if(NOT TARGET ZLIB::ZLIB)
      find_package(ZLIB QUIET)
    endif()
    if(NOT TARGET ZLIB::ZLIB)
      rondo_fetch_sources(zlib)
      add_subdirectory(${PROJECT_SOURCE_DIR}/cmake/zlib ${zlib_BINARY_DIR} ${unless_linked})
    endif()
  elseif(name STREQUAL "googletest")
    find_package(GTest QUIET)
    if(NOT TARGET GTest::gtest_main)
      set(INSTALL_GTEST OFF)
      rondo_fetch(googletest)
    endif()
  elseif(name STREQUAL "benchmark")
    find_package(benchmark QUIET)
    if(NOT TARGET benchmark::benchmark)
      set(BENCHMARK_ENABLE_TESTING OFF)
      set(BENCHMARK_ENABLE_INSTALL OFF)
      rondo_fetch(benchmark)
    endif()
  else()
    message(FATAL_ERROR "rondo_require: unknown dependency ${name}")
  endif()
endfunction()
