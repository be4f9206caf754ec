find_package(Qt6 REQUIRED COMPONENTS Test)

add_executable(weft_gui_tests
  analysis_test.cpp appearance_test.cpp canvas_test.cpp exploring_test.cpp lazy_table_test.cpp
  main.cpp opening_test.cpp pixels.cpp program_test.cpp renderer_test.cpp selection_test.cpp
  comfort_test.cpp fault_test.cpp layout_view_test.cpp monkey_test.cpp project_test.cpp
  analyst_test.cpp figure_test.cpp rows_test.cpp time_test.cpp window_test.cpp)
target_link_libraries(weft_gui_tests PRIVATE weft_gui weft_test_support Qt6::Svg Qt6::Test)
add_subdirectory(mining)
add_subdirectory(teaching)
target_precompile_headers(weft_gui_tests PRIVATE
  <QApplication> <QTest> <QWidget> <gmock/gmock.h> <gtest/gtest.h>)
target_compile_options(weft_gui_tests PRIVATE -O0)
add_dependencies(weft_gui_tests weft weft-cli)

# CMake puts this before the program wherever it runs it.
set_target_properties(weft_gui_tests PROPERTIES CROSSCOMPILING_EMULATOR ${weft_on_display})
gtest_discover_tests(weft_gui_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                     PROPERTIES ${weft_window_test})

add_test(NAME ComfortTest.AtTwiceTheScale COMMAND weft_gui_tests --gtest_filter=*AtAnyScale/cpu)
set_tests_properties(ComfortTest.AtTwiceTheScale
                     PROPERTIES ENVIRONMENT QT_SCALE_FACTOR=2 ${weft_window_test})

if(WEFT_PYTHON)
  add_test(NAME WebPages.WorkInChromium
           COMMAND ${weft_on_display} ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/web_test.py $<TARGET_FILE:weft>)
  set_tests_properties(WebPages.WorkInChromium PROPERTIES SKIP_RETURN_CODE 77 ${weft_window_test})
endif()

# weft_add_driver_test(<name> <the CUDA version of a stand-in driver> <what the status bar says>)
function(weft_add_driver_test name version expected)
  add_library(weft_${name} SHARED stand_in_driver.cpp)
  target_compile_definitions(weft_${name} PRIVATE WEFT_DRIVER_VERSION=${version})
  set_target_properties(weft_${name} PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${name})
  add_test(NAME FaultTest.${name} COMMAND weft_gui_tests --gtest_filter=*WrongWithTheDriver/cpu)
  set_tests_properties(FaultTest.${name} PROPERTIES ${weft_window_test} FAIL_REGULAR_EXPRESSION SKIPPED
    ENVIRONMENT "LD_LIBRARY_PATH=${CMAKE_CURRENT_BINARY_DIR}/${name};WEFT_TEST_DRIVER_FAULT=${expected}")
endfunction()
if(WEFT_HAS_CUDA)
  weft_add_driver_test(NoDriver 0 "no NVIDIA driver")
  weft_add_driver_test(OldDriver 12020 "supports CUDA 12, and Weft needs CUDA 13")
endif()
