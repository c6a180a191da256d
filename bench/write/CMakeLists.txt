rondo_add_bench(write rondo::parser bench_rapidjson bench_yyjson bench_ron_crate)
