rondo_add_bench(mexp rondo::save)
