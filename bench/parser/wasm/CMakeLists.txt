rondo_add_bench(wasm)

# Without Emscripten, Node or simdjson's source, all of which `./dev bench` gets, the row is skipped.
find_program(RONDO_EMSCRIPTEN em++)
find_program(RONDO_NODE NAMES node nodejs)
set(simdjson_dir ${RONDO_PEERS_DIR}/simdjson)
if(NOT RONDO_EMSCRIPTEN OR NOT RONDO_NODE OR NOT EXISTS ${simdjson_dir}/simdjson.cpp)
  return()
endif()

# As one file, like the drop-in.
get_target_property(sources rondo_parser SOURCES)
list(FILTER sources INCLUDE REGEX "\\.cpp$")
list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
string(JOIN "" includes ${sources})
file(CONFIGURE OUTPUT whole_parser.cpp CONTENT "${includes}")

set(wasm_flags -O3 -DNDEBUG -msimd128)
set(program ${CMAKE_CURRENT_SOURCE_DIR}/program)

# add_wasm_program(NAME LIBRARY_SOURCE DEPENDENCY FLAG...) builds NAME.js. Debian's Emscripten needs
# Debian's Node modules, which a Node from elsewhere finds only through NODE_PATH.
function(add_wasm_program name library dependency)
  add_custom_command(OUTPUT ${name}.js
    COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs
      ${RONDO_EMSCRIPTEN} -std=c++20 ${wasm_flags} ${ARGN} ${program}/${name}.cpp ${library}
      -sNODERAWFS -sALLOW_MEMORY_GROWTH -sWASM_ASYNC_COMPILATION=0 -o ${name}.js
    DEPENDS ${program}/${name}.cpp ${program}/timing.h ${dependency}
    COMMAND_EXPAND_LISTS VERBATIM
    COMMENT "Building ${name} for WebAssembly")
endfunction()

# fast_float may be in /usr/include, which must not hide Emscripten's own headers.
add_wasm_program(time_rondo whole_parser.cpp rondo_parser
  "-idirafter$<JOIN:$<TARGET_PROPERTY:rondo_parser,INCLUDE_DIRECTORIES>,$<SEMICOLON>-idirafter>")
# Its concepts, which the DOM does not use, need a newer libc++ than Emscripten 3.1.6 has.
add_wasm_program(time_simdjson ${simdjson_dir}/simdjson.cpp ${simdjson_dir}/simdjson.cpp
  -isystem${simdjson_dir} -DSIMDJSON_CONCEPT_DISABLED)
add_custom_target(wasm_programs DEPENDS time_rondo.js time_simdjson.js)
add_dependencies(wasm_rows wasm_programs)

execute_process(COMMAND ${RONDO_EMSCRIPTEN} -dumpversion
  OUTPUT_VARIABLE emscripten_version OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${RONDO_NODE} --version
  OUTPUT_VARIABLE node_version OUTPUT_STRIP_TRAILING_WHITESPACE)
list(JOIN wasm_flags " " wasm_flags)
target_compile_definitions(wasm_rows PRIVATE
  RONDO_WASM_DIR="${CMAKE_CURRENT_BINARY_DIR}" RONDO_NODE="${RONDO_NODE}"
  RONDO_WASM_TOOLS="Emscripten ${emscripten_version}, ${wasm_flags}, under Node ${node_version}")
