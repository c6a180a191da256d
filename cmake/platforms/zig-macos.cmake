# macOS on ARM from another system. Zig brings Clang, libc++, Apple's C headers and a linker, and
# python-zig is the program of the PyPI package ziglang.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
find_program(RONDO_ZIG python-zig REQUIRED)
set(CMAKE_C_COMPILER ${RONDO_ZIG} cc -target aarch64-macos)
set(CMAKE_CXX_COMPILER ${RONDO_ZIG} c++ -target aarch64-macos)
# CMake insists on this tool, which Zig lacks. Only installing would run it, so `false` will do.
find_program(CMAKE_INSTALL_NAME_TOOL NAMES llvm-install-name-tool false)
foreach(language C CXX)
  # Zig adds debug information unless told not to, and UBSan to code that is not optimised.
  set(CMAKE_${language}_FLAGS_INIT "-g0 -fno-sanitize=undefined")
  # CMAKE_AR cannot have arguments.
  set(CMAKE_${language}_CREATE_STATIC_LIBRARY "\"${RONDO_ZIG}\" ar --format=darwin qcs <TARGET> <OBJECTS>")
endforeach()
set(CMAKE_PROJECT_absl_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/abseil-without-frameworks.cmake)
