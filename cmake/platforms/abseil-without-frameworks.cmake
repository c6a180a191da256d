# Abseil asks CoreFoundation for the local time zone, and only Apple's SDK has that framework. Rondo
# uses no time zones, so the one file that needs it is left out. The link would fail if that changed.
function(rondo_drop_core_foundation)
  foreach(property SOURCES LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
    get_target_property(values absl_time_zone ${property})
    list(FILTER values EXCLUDE REGEX "time_zone_lookup|CoreFoundation")
    set_property(TARGET absl_time_zone PROPERTY ${property} ${values})
  endforeach()
endfunction()
cmake_language(DEFER CALL rondo_drop_core_foundation)
