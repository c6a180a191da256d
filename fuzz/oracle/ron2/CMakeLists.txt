# fuzz_ron2: link it to get RONDO_RON2, the path of a program made from the real `ron2` crate.
# See src/main.rs for its arguments. Without Rust 1.90, which the crate needs, there is no such target.

execute_process(COMMAND ${RONDO_CARGO} --version OUTPUT_VARIABLE cargo_version ERROR_QUIET)
string(REGEX MATCH "[0-9]+\\.[0-9]+" cargo_version "${cargo_version}")
if(NOT cargo_version VERSION_GREATER_EQUAL 1.90)
  message(STATUS "Rondo: building without the ron2 crate, which needs Rust 1.90")
  return()
endif()

set(program ${CMAKE_CURRENT_BINARY_DIR}/rondo-ron2)
file(GLOB sources CONFIGURE_DEPENDS src/*.rs)
add_custom_command(OUTPUT ${program}
  COMMAND ${RONDO_CARGO} build --quiet --locked --target-dir ${cargo_folder}
  COMMAND ${CMAKE_COMMAND} -E copy ${cargo_folder}/debug/rondo-ron2 ${program}
  DEPENDS Cargo.toml Cargo.lock ${sources}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Building the ron2 crate"
  VERBATIM)
add_custom_target(fuzz_ron2_program DEPENDS ${program})

add_library(fuzz_ron2 INTERFACE)
add_dependencies(fuzz_ron2 fuzz_ron2_program)
target_compile_definitions(fuzz_ron2 INTERFACE RONDO_RON2="${program}")
