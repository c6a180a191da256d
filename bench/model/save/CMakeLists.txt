rondo_require(zlib)
rondo_add_bench(save rondo::scene_state ZLIB::ZLIB)
