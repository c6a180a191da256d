rondo_require(rapidjson)
rondo_add_library(json src)
target_link_libraries(rondo_json PUBLIC rondo::parser PRIVATE $<BUILD_INTERFACE:RapidJSON::headers>)
