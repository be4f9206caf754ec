# A test for each file. pytest exits with 5 if it has skipped all of one.
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME Python.${name}
           COMMAND ${weft_on_display} env PYTHONPATH=${PROJECT_BINARY_DIR}/python PYTHONDONTWRITEBYTECODE=1
                   ${WEFT_PYTHON} -m pytest ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  set_tests_properties(Python.${name} PROPERTIES SKIP_RETURN_CODE 5)
endforeach()
set_tests_properties(Python.test_seeing Python.test_notebook PROPERTIES ${weft_window_test})
