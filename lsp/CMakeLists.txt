# The language server behind `rondo lsp`. It is not installed as a library.
rondo_require(rapidjson)
find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(lsp STATIC EXCLUDE_FROM_ALL ${sources})
target_link_libraries(lsp PUBLIC reports PRIVATE RapidJSON::headers Threads::Threads)
target_compile_definitions(lsp PRIVATE RONDO_VERSION_TEXT="${PROJECT_VERSION}")
set_target_properties(lsp PROPERTIES UNITY_BUILD_BATCH_SIZE 14)
rondo_set_warnings(lsp)
# Where a std::variant is moved, GCC warns of the alternatives that it does not hold.
target_compile_options(lsp PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
