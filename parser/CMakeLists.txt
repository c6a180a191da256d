rondo_require(fast_float)
rondo_add_library(parser src)
target_link_libraries(rondo_parser PRIVATE $<BUILD_INTERFACE:FastFloat::fast_float>)

# Reading JSON needs a JSON library, so it is a target of its own.
if(RONDO_BUILD_JSON)
  add_subdirectory(json)
endif()
