rondo_add_bench(schema rondo::parser)
