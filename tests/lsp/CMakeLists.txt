if(NOT TARGET lsp)
  return()
endif()
rondo_add_tests(lsp lsp fuzz_support)

# Real clients. `./dev test` installs them, and sets RONDO_PYTEST.
if(TARGET rondo AND UNIX AND NOT CMAKE_CROSSCOMPILING)
  foreach(suite any_ron schemas levels protocol neovim)
    add_test(NAME lsp.clients.${suite} COMMAND sh -c
      "test -n \"$RONDO_PYTEST\" || exit 77; exec \"$RONDO_PYTEST\" -q -p no:cacheprovider \"$0\""
      ${CMAKE_CURRENT_SOURCE_DIR}/${suite}_test.py)
    set_tests_properties(lsp.clients.${suite} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300
      ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:rondo>)
  endforeach()
endif()
