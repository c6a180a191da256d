# `./dev platforms threads` runs these under ThreadSanitizer.
if(NOT TARGET rondo::scene)
  return()
endif()

find_package(Threads REQUIRED)
rondo_add_tests(threads rondo::scene Threads::Threads)
