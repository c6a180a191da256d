rondo_add_tests(scene rondo::scene)
