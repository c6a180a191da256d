rondo_add_tests(pull rondo::parser fuzz_support)
