rondo_add_bench(write rondo::parser bench_rapidjson bench_ron_crate)
