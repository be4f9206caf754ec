find_package(Qt6 REQUIRED COMPONENTS Test)

add_executable(weft_gui_tests
  analysis_test.cpp appearance_test.cpp canvas_test.cpp exploring_test.cpp lazy_table_test.cpp
  main.cpp opening_test.cpp pixels.cpp program_test.cpp renderer_test.cpp selection_test.cpp
  comfort_test.cpp fault_test.cpp layout_view_test.cpp monkey_test.cpp project_test.cpp
  window_test.cpp)
target_link_libraries(weft_gui_tests PRIVATE weft_gui weft_test_support Qt6::Test)
add_subdirectory(mining)
add_subdirectory(teaching)
target_precompile_headers(weft_gui_tests PRIVATE
  <QApplication> <QTest> <QWidget> <gmock/gmock.h> <gtest/gtest.h>)
target_compile_options(weft_gui_tests PRIVATE -O0)
add_dependencies(weft_gui_tests weft weft-cli)

# Two windows on one display would cover each other and fight over the keyboard.
gtest_discover_tests(weft_gui_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                     PROPERTIES RESOURCE_LOCK display)

add_test(NAME ComfortTest.AtTwiceTheScale COMMAND weft_gui_tests --gtest_filter=*AtAnyScale/cpu)
set_tests_properties(ComfortTest.AtTwiceTheScale
                     PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=2 RESOURCE_LOCK display)
