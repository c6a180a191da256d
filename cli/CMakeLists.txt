if(NOT RONDO_BUILD_MODEL OR NOT RONDO_BUILD_JSON)
  message(STATUS "Skipping the rondo command, which needs RONDO_BUILD_MODEL and RONDO_BUILD_JSON")
  return()
endif()

rondo_require(cli11)
find_package(Threads REQUIRED)

# commands/NAME.cpp defines NAME_command(), and all_commands() is written from the files' names.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
foreach(source IN LISTS commands)
  cmake_path(GET source STEM name)
  string(APPEND declarations "Command ${name}_command();\n")
  string(APPEND calls "        ${name}_command(),\n")
endforeach()
configure_file(framework/all_commands.cpp.in all_commands.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS framework/*.cpp common/*.cpp)
add_executable(rondo ${sources} ${commands} ${CMAKE_CURRENT_BINARY_DIR}/all_commands.cpp)
target_include_directories(rondo PRIVATE .)
target_link_libraries(rondo PRIVATE CLI11::CLI11 Threads::Threads)
# Each comes before those that it uses.
target_link_libraries(rondo PRIVATE lsp reports
  rondo::scene_state rondo::save rondo::scene rondo::assets rondo::io rondo::json rondo::parser)
if(WIN32)
  target_link_libraries(rondo PRIVATE shell32 user32)
endif()
rondo_set_warnings(rondo)
# The expression keeps multi-configuration generators from adding a folder.
set_target_properties(rondo PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}>)
target_compile_definitions(rondo PRIVATE RONDO_VERSION_TEXT="${PROJECT_VERSION}")

# One has CLI11 and the others <windows.h>, which no other source should have to read.
set_source_files_properties(framework/arguments.cpp framework/platform.cpp common/child_process.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MSVC)
  target_compile_definitions(rondo PRIVATE _CRT_SECURE_NO_WARNINGS)
else()
  set_source_files_properties(framework/arguments.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)
endif()

# Every shared library that is loaded costs each run time and memory, and a system's Abseil is
# many. Where it comes as archives too, they go first, and leave the shared ones unneeded.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(rondo PRIVATE LINKER:--as-needed)
  find_library(RONDO_ABSEIL_ARCHIVE libabsl_base.a HINTS ${absl_DIR}/../.. NO_DEFAULT_PATH)
  if(RONDO_ABSEIL_ARCHIVE AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT BUILD_SHARED_LIBS)
    cmake_path(GET RONDO_ABSEIL_ARCHIVE PARENT_PATH folder)
    file(GLOB archives ${folder}/libabsl_*.a)
    list(JOIN archives "," archives)
    target_link_libraries(rondo PRIVATE "$<LINK_GROUP:RESCAN,${archives}>")
    target_link_options(rondo PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
