rondo_add_bench(io rondo::io)
