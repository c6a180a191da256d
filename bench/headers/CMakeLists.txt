rondo_add_bench(headers)
