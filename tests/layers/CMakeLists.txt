if(WEFT_PYTHON)
  add_test(NAME Layers.IncludeOnlyThoseBelow
           COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py ${PROJECT_SOURCE_DIR} ${WEFT_LAYERS})
  add_test(NAME Layers.GiveEachTypeANameOfItsOwn
           COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/names_test.py ${PROJECT_SOURCE_DIR})
endif()
