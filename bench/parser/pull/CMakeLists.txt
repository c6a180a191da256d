rondo_add_bench(pull rondo::parser bench_simdjson)
