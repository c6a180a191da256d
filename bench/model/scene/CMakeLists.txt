rondo_add_bench(scene rondo::scene_state bench_flecs bench_simdjson bench_ron_crate)
