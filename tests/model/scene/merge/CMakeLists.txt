rondo_add_tests(merge rondo::scene fuzz_support)
