if(NOT TARGET rondo::save)
  return()
endif()

rondo_add_tests(mexp rondo::save)

# An independent reader of .8xv files. It is under the GPL, so only these tests link it.
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(TIFILES QUIET IMPORTED_TARGET tifiles2 glib-2.0)
endif()
if(TIFILES_FOUND)
  target_link_libraries(mexp_tests PRIVATE PkgConfig::TIFILES)
  target_compile_definitions(mexp_tests PRIVATE RONDO_HAS_TIFILES)
endif()
