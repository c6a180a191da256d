# What Rondo is compared with: bench_simdjson, bench_yyjson, bench_rapidjson, bench_flecs and
# bench_ron_crate.
set(RONDO_PEERS_DIR ${PROJECT_SOURCE_DIR}/build/peers CACHE PATH
  "Holds simdjson/, yyjson/ and flecs/, with their sources, and cargo/, the crate's build")

function(rondo_add_peer name)
  add_library(bench_${name} STATIC ${name}_peer.cpp)
  target_link_libraries(bench_${name} PUBLIC bench_harness ${ARGN})
  rondo_set_warnings(bench_${name})
endfunction()

# From source where possible, so that it gets our compiler and flags.
set(simdjson_dir ${RONDO_PEERS_DIR}/simdjson)
if(NOT EXISTS ${simdjson_dir}/simdjson.cpp)
  find_package(simdjson QUIET)
  if(NOT simdjson_FOUND)
    rondo_fetch_sources(simdjson simdjson/simdjson v5.0.2)
    set(simdjson_dir ${simdjson_SOURCE_DIR}/singleheader)
  endif()
endif()
if(NOT TARGET simdjson::simdjson)
  add_library(simdjson STATIC ${simdjson_dir}/simdjson.cpp)
  add_library(simdjson::simdjson ALIAS simdjson)
  target_include_directories(simdjson SYSTEM PUBLIC ${simdjson_dir})
  set_target_properties(simdjson PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endif()
rondo_add_peer(simdjson simdjson::simdjson)
if(simdjson_FOUND)
  target_compile_definitions(bench_simdjson PUBLIC RONDO_SYSTEM_SIMDJSON)
endif()

add_executable(simdjson_load simdjson_load.cpp)
target_link_libraries(simdjson_load PRIVATE simdjson::simdjson)

# Without its source, which `./dev bench` fetches, such a peer's rows are skipped.
foreach(peer yyjson flecs)
  rondo_add_peer(${peer})
  if(EXISTS ${RONDO_PEERS_DIR}/${peer}/${peer}.c)
    enable_language(C)
    add_library(${peer} STATIC ${RONDO_PEERS_DIR}/${peer}/${peer}.c)
    target_include_directories(${peer} SYSTEM PUBLIC ${RONDO_PEERS_DIR}/${peer})
    set_target_properties(${peer} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
    target_link_libraries(bench_${peer} PUBLIC ${peer})
    string(TOUPPER RONDO_HAS_${peer} has_peer)
    target_compile_definitions(bench_${peer} PUBLIC ${has_peer})
  endif()
endforeach()
if(TARGET flecs)
  target_compile_definitions(flecs PUBLIC FLECS_CUSTOM_BUILD FLECS_NO_CPP)
endif()

rondo_require(rapidjson)
rondo_add_peer(rapidjson RapidJSON::headers)

find_program(RONDO_CARGO cargo HINTS $ENV{HOME}/.cargo/bin REQUIRED)
find_package(Threads REQUIRED)
set(crate ${CMAKE_CURRENT_SOURCE_DIR}/ron_crate)
set(crate_library ${RONDO_PEERS_DIR}/cargo/release/libron_peer.a)
file(GLOB crate_sources CONFIGURE_DEPENDS ${crate}/Cargo.* ${crate}/src/*.rs)
add_custom_command(OUTPUT ${crate_library}
  COMMAND ${RONDO_CARGO} build --quiet --release --locked --target-dir ${RONDO_PEERS_DIR}/cargo
  COMMAND ${CMAKE_COMMAND} -E touch ${crate_library}
  WORKING_DIRECTORY ${crate}
  DEPENDS ${crate_sources}
  COMMENT "Building the ron crate")
add_custom_target(bench_ron_crate_build DEPENDS ${crate_library})
rondo_add_peer(ron_crate ${crate_library} Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(bench_ron_crate bench_ron_crate_build)

file(STRINGS ${crate}/Cargo.toml crate_version REGEX "^ron = ")
string(REGEX MATCH "[0-9.]+" crate_version "${crate_version}")
target_compile_definitions(bench_ron_crate PRIVATE RONDO_CRATE_VERSION="${crate_version}")
