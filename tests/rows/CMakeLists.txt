weft_add_tests(weft_rows_tests
  analyst_test.cpp column_test.cpp condition_test.cpp labels_test.cpp masking_test.cpp
  published_test.cpp session_test.cpp)

if(WEFT_PYTHON)
  add_test(NAME Conditions.AgreeWithPandas
           COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/pandas_test.py $<TARGET_FILE:weft-cli>)
  set_tests_properties(Conditions.AgreeWithPandas PROPERTIES SKIP_RETURN_CODE 77)
endif()
