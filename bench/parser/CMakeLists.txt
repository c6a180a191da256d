rondo_add_bench(parser rondo::parser rondo::json bench_simdjson bench_yyjson bench_rapidjson bench_ron_crate)

add_dependencies(parser_rows simdjson_load)
target_compile_definitions(parser_rows PRIVATE SIMDJSON_LOAD="$<TARGET_FILE:simdjson_load>")
if(TARGET rondo)
  add_dependencies(parser_rows rondo)
  target_compile_definitions(parser_rows PRIVATE RONDO_COMMAND="$<TARGET_FILE:rondo>")
endif()
