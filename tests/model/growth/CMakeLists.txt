# A program of its own, since it replaces operator new. ThreadSanitizer brings its own.
if(CMAKE_CXX_FLAGS MATCHES "thread")
  return()
endif()

rondo_add_tests(growth rondo::scene_state)
