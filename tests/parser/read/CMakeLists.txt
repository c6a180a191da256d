rondo_add_tests(read rondo::parser rondo::io fuzz_support)
