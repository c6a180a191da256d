# Fails if a file in a release's folder differs from its line in SHA256SUMS, is gone, or has no line.
#
#     cmake -DFOLDER=tests/compat/0.1.0 -P tests/compat/checksums.cmake
#
# With -DADD=ON it appends the missing lines instead. It never changes or removes one.
cmake_minimum_required(VERSION 3.24)
cmake_path(ABSOLUTE_PATH FOLDER)
set(sums ${FOLDER}/SHA256SUMS)
if(ADD)
  file(TOUCH ${sums})
endif()

file(GLOB_RECURSE unlisted RELATIVE ${FOLDER} ${FOLDER}/*)
list(REMOVE_ITEM unlisted SHA256SUMS)
# What tools leave behind, such as .DS_Store.
list(FILTER unlisted EXCLUDE REGEX "(^|/)(\\.|__pycache__)")

file(STRINGS ${sums} lines)
foreach(line IN LISTS lines)
  string(SUBSTRING "${line}" 0 64 released)
  string(SUBSTRING "${line}" 66 -1 name)
  list(REMOVE_ITEM unlisted ${name})
  if(NOT EXISTS ${FOLDER}/${name})
    message(SEND_ERROR "${FOLDER}/${name} is gone. Restore it: this folder is only added to.")
    continue()
  endif()
  file(SHA256 ${FOLDER}/${name} found)
  if(NOT found STREQUAL released)
    message(SEND_ERROR "${FOLDER}/${name} has changed. Restore it: this folder is only added to.")
  endif()
endforeach()

foreach(name IN LISTS unlisted)
  if(ADD)
    file(SHA256 ${FOLDER}/${name} found)
    file(APPEND ${sums} "${found}  ${name}\n")
  else()
    message(SEND_ERROR "${FOLDER}/${name} is not in SHA256SUMS. Run this script with -DADD=ON.")
  endif()
endforeach()
