add_executable(parse_once EXCLUDE_FROM_ALL parse_once.cpp ../workloads.cpp)
target_link_libraries(parse_once PRIVATE bench_harness rondo::parser)
rondo_set_warnings(parse_once)

add_executable(pull_once EXCLUDE_FROM_ALL pull_once.cpp)
target_link_libraries(pull_once PRIVATE bench_harness rondo::parser)
rondo_set_warnings(pull_once)

add_executable(bind_once EXCLUDE_FROM_ALL bind_once.cpp)
target_link_libraries(bind_once PRIVATE bench_harness rondo::parser)
rondo_set_warnings(bind_once)
