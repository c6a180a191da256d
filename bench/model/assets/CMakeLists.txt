rondo_add_bench(assets rondo::assets)
