rondo_add_bench(bind rondo::parser bench_ron_crate)
