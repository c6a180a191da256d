# A program of its own, since it replaces operator new.
if(TARGET rondo::scene_state AND TARGET rondo::json AND TARGET failing_new)
  rondo_add_tests(heap rondo::scene_state rondo::json failing_new)
endif()
