rondo_add_bench(bind rondo::parser bench_ron_crate)
target_compile_definitions(bind_rows PRIVATE
  RONDO_CXX="${CMAKE_CXX_COMPILER}" RONDO_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/parser/include")
