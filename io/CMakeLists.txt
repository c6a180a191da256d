find_package(Threads REQUIRED)
rondo_add_library(io src)
target_link_libraries(rondo_io PUBLIC rondo::parser PRIVATE Threads::Threads)
# Sizes and file numbers have 64 bits on 32-bit systems too. No public type depends on it.
target_compile_definitions(rondo_io PRIVATE _FILE_OFFSET_BITS=64)
if(WIN32)
  target_link_libraries(rondo_io PRIVATE advapi32 user32)
endif()
