rondo_require(abseil)
rondo_require(xxhash)
find_package(Threads REQUIRED)
rondo_add_library(assets src)
target_include_directories(rondo_assets PRIVATE ../common)
target_link_libraries(rondo_assets
  PUBLIC rondo::parser rondo::io
  PRIVATE absl::flat_hash_map absl::flat_hash_set absl::strings Threads::Threads
          $<BUILD_INTERFACE:xxHash::headers>)
