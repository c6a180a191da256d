rondo_add_bench(assets rondo::assets)

if(TARGET rondo)
  add_dependencies(assets_rows rondo)
  target_compile_definitions(assets_rows PRIVATE RONDO_COMMAND="$<TARGET_FILE:rondo>")
endif()
