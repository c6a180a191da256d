rondo_add_tests(scene_state rondo::scene_state fuzz_support)
