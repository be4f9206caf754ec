add_test(NAME Install.GivesTheProgramsAndTheLibrary
         COMMAND ${weft_on_display} ${CMAKE_CURRENT_SOURCE_DIR}/check ${PROJECT_BINARY_DIR})
set_tests_properties(Install.GivesTheProgramsAndTheLibrary PROPERTIES ${weft_window_test})

# So that the compiler's warnings and the linters see the example too.
add_library(weft_example OBJECT example/main.cpp)
target_include_directories(weft_example PRIVATE ${PROJECT_SOURCE_DIR}/app/api/include)
