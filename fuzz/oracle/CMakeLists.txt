# fuzz_oracle: the real `ron` crate as a static library, and the comparison with it.
# Without cargo there is no such target, and what needs it is left out.

option(RONDO_BUILD_ORACLE "Build the Rust oracle, if cargo is there" ON)
find_program(RONDO_CARGO cargo HINTS $ENV{HOME}/.cargo/bin)
if(NOT RONDO_BUILD_ORACLE OR NOT RONDO_CARGO OR CMAKE_CROSSCOMPILING OR WIN32)
  message(STATUS "Rondo: building without the Rust oracle")
  return()
endif()

# No C++ flag reaches the crate, so all the presets share one build of it.
set(presets_folder ${PROJECT_SOURCE_DIR}/build)
cmake_path(IS_PREFIX presets_folder ${PROJECT_BINARY_DIR} is_preset)
if(is_preset)
  set(cargo_folder ${presets_folder}/cargo)
else()
  set(cargo_folder ${PROJECT_BINARY_DIR}/cargo)
endif()

set(crate ${CMAKE_CURRENT_SOURCE_DIR}/crate)
set(archive ${CMAKE_CURRENT_BINARY_DIR}/librondo_oracle.a)
file(GLOB_RECURSE crate_sources CONFIGURE_DEPENDS ${crate}/src/*.rs)
add_custom_command(OUTPUT ${archive}
  COMMAND ${RONDO_CARGO} build --quiet --release --locked --target-dir ${cargo_folder}
  COMMAND ${CMAKE_COMMAND} -E copy ${cargo_folder}/release/librondo_oracle.a ${archive}
  DEPENDS ${crate}/Cargo.toml ${crate}/Cargo.lock ${crate_sources}
  WORKING_DIRECTORY ${crate}
  COMMENT "Building the ron crate"
  VERBATIM)
add_custom_target(fuzz_oracle_crate DEPENDS ${archive})

find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fuzz_oracle STATIC ${sources})
add_dependencies(fuzz_oracle fuzz_oracle_crate)
target_link_libraries(fuzz_oracle PUBLIC fuzz_support ${archive} Threads::Threads ${CMAKE_DL_LIBS})
rondo_set_warnings(fuzz_oracle)

add_subdirectory(ron2)
