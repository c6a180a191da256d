rondo_add_bench(bind rondo::parser bench_simdjson bench_ron_crate)
