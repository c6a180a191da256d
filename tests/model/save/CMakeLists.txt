rondo_require(zlib)
rondo_add_tests(save rondo::save ZLIB::ZLIB)
