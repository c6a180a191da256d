rondo_add_bench(edit rondo::parser bench_simdjson)
