rondo_add_tests(assets rondo::assets fuzz_support)
