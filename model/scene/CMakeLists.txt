rondo_require(abseil)
rondo_require(xxhash)
rondo_add_library(scene src)
target_include_directories(rondo_scene PRIVATE ../common)
target_link_libraries(rondo_scene
  PUBLIC rondo::parser rondo::io rondo::assets
  PRIVATE absl::flat_hash_map absl::flat_hash_set absl::inlined_vector absl::strings
          $<BUILD_INTERFACE:xxHash::headers>)
