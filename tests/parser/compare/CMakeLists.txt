rondo_add_tests(compare rondo::parser fuzz_support)
