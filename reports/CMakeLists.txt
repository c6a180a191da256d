# What the command and the language server both say about files. It is not installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(reports STATIC EXCLUDE_FROM_ALL ${sources})
target_include_directories(reports PUBLIC ..)
target_link_libraries(reports PUBLIC rondo::scene)
rondo_set_warnings(reports)
