add_test(NAME Scripts.ChooseAToolkitThatSuitsTheMachine
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/toolkit_test)
