add_executable(parse_once EXCLUDE_FROM_ALL parse_once.cpp ../workloads.cpp)
target_link_libraries(parse_once PRIVATE bench_harness rondo::parser)
rondo_set_warnings(parse_once)
