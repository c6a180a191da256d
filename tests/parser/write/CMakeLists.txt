rondo_add_tests(write rondo::json fuzz_support)
