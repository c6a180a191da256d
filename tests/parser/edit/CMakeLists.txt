rondo_add_tests(edit rondo::io fuzz_support)
