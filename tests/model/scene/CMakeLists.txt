rondo_add_tests(scene rondo::scene fuzz_support)
