# A program of its own, since it replaces operator new.
if(NOT TARGET rondo::scene_state OR NOT TARGET rondo::json OR CMAKE_CXX_FLAGS MATCHES "-fno-exceptions|thread")
  return()
endif()

rondo_add_tests(heap rondo::scene_state rondo::json)
