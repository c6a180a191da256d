# A program of its own, since it replaces operator new. ThreadSanitizer brings its own.
if(all_cxx_flags MATCHES "-fsanitize=thread")
  return()
endif()

rondo_add_tests(growth rondo::scene_state)
