# A fetched zlib. Its own build installs into /usr/local whatever the prefix, and gives a static library
# that no shared one can link.
enable_language(C)
set(sources adler32 compress crc32 deflate infback inffast inflate inftrees trees uncompr zutil)
list(TRANSFORM sources REPLACE ".+" "${zlib_SOURCE_DIR}/\\0.c")
add_library(fetched_zlib STATIC ${sources})
set_target_properties(fetched_zlib PROPERTIES
  OUTPUT_NAME z POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(fetched_zlib SYSTEM PUBLIC ${zlib_SOURCE_DIR})
# Imported, as find_package would give it.
add_library(ZLIB::ZLIB INTERFACE IMPORTED GLOBAL)
target_link_libraries(ZLIB::ZLIB INTERFACE fetched_zlib)

if(RONDO_INSTALL)
  install(TARGETS fetched_zlib)
  install(FILES ${zlib_SOURCE_DIR}/zlib.h ${zlib_SOURCE_DIR}/zconf.h TYPE INCLUDE)
endif()
