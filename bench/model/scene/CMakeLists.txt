rondo_require(abseil)
rondo_add_bench(scene rondo::scene_state absl::flat_hash_map bench_simdjson bench_ron_crate)
