rondo_add_bench(merge rondo::scene bench_simdjson)
