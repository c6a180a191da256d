rondo_add_tests(assets rondo::assets)
