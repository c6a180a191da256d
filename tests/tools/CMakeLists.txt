find_package(Python 3.10 COMPONENTS Interpreter)
if(Python_FOUND)
  add_test(NAME tools.check_includes
    COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/check_includes_test.py)
  add_test(NAME tools.bench_page
    COMMAND ${Python_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/bench_page_test.py)
endif()
