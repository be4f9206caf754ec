# The entry point is built here too, so that the compiler and the linters always see it.
weft_add_tests(weft_mutation_tests check_reader.cpp fuzz_reader.cpp mutation_test.cpp)
set_source_files_properties(mutation_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS WEFT_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

# For scripts/fuzz.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(weft-fuzz check_reader.cpp fuzz_reader.cpp)
  target_link_libraries(weft-fuzz PRIVATE weft_project)
  target_link_options(weft-fuzz PRIVATE -fsanitize=fuzzer)
endif()
