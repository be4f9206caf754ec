weft_add_tests(weft_project_tests project_test.cpp)
set_source_files_properties(project_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS WEFT_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
