rondo_require(zlib)
find_package(Threads REQUIRED)
rondo_add_tests(save rondo::save ZLIB::ZLIB Threads::Threads)
