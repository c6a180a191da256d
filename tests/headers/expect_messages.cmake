# Runs COMPILE on bad_declarations.cpp, and fails unless an error has each of these messages.
execute_process(COMMAND ${COMPILE} OUTPUT_VARIABLE output ERROR_VARIABLE output)
foreach(expected
    "at most 1200 items"
    "at most 120 fields"
    "at most 8 aliases"
    "rename_all takes lowercase"
    "untagged, tag and content are for RONDO_VARIANT")
  if(NOT output MATCHES "error: [^\n]*${expected}")
    message(FATAL_ERROR "No error says \"${expected}\":\n${output}")
  endif()
endforeach()
