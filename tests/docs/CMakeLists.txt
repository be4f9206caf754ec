if(WEFT_PYTHON)
  add_test(NAME Manual.CommandsRunAndLinksHold
           COMMAND ${weft_on_display} ${WEFT_PYTHON}
                   ${CMAKE_CURRENT_SOURCE_DIR}/commands_test.py $<TARGET_FILE_DIR:weft-cli>)
  set_tests_properties(Manual.CommandsRunAndLinksHold PROPERTIES ${weft_window_test})
endif()
