rondo_add_tests(io rondo::io)
