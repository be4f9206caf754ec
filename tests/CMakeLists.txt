find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in the engine, so optimising them only lengthens the build.
add_compile_options($<IF:$<CONFIG:Debug>,-O0,-O1>)
# A library and the programs that share its precompiled header must be compiled alike.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)

add_library(weft_test_support STATIC
  engine/analysis_test.cpp mining/brute_force.cpp oracles/naive.cpp support/backend_test.cpp
  support/reference_data.cpp)
target_link_libraries(weft_test_support PUBLIC weft_engine GTest::gtest GTest::gmock)
set_source_files_properties(support/reference_data.cpp PROPERTIES
                            COMPILE_DEFINITIONS WEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(weft_test_support PRIVATE
  <algorithm> <filesystem> <fstream> <gmock/gmock.h> <gtest/gtest.h> <nlohmann/json.hpp> <random>)

# weft_add_tests(<program> <files>...)
function(weft_add_tests program)
  add_executable(${program} ${ARGN})
  target_link_libraries(${program} PRIVATE weft_test_support GTest::gtest_main)
  target_precompile_headers(${program} REUSE_FROM weft_test_support)
  gtest_discover_tests(${program} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST)
endfunction()

# The launcher and the properties of tests that open a window. The OpenGL driver is unloaded without
# freeing its memory.
set(weft_on_display ${CMAKE_CURRENT_SOURCE_DIR}/support/on_display)
set(weft_window_test RESOURCE_GROUPS displays:1 ENVIRONMENT_MODIFICATION LSAN_OPTIONS=set:detect_leaks=0)

foreach(part bench engine exhaustive explore rows mining io project fuzz cli install docs layers scripts)
  add_subdirectory(${part})
endforeach()
if(WEFT_GUI)
  add_subdirectory(gui)
endif()
# Python cannot load a sanitized library.
if(WEFT_PYTHON AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  add_subdirectory(python)
endif()
