# The entry point is built here too, so that the compiler and the linters always see it.
weft_add_tests(weft_mutation_tests check_reader.cpp fuzz_reader.cpp mutation_test.cpp)
set_source_files_properties(mutation_test.cpp PROPERTIES
                            COMPILE_DEFINITIONS WEFT_FUZZ_SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/seeds")

# For scripts/fuzz. The analyses would take most of the time to instrument, and are not needed.
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  get_target_property(sources weft_engine SOURCES)
  list(FILTER sources INCLUDE REGEX 
       "/engine/((core|exec|graph|io|jobs)/|explore/(derived|graph)_|project/(archive|project_file|steps|.*record))")
  list(FILTER sources EXCLUDE REGEX "/(resident_graph|weights)[.]cpp$")
  add_executable(weft-fuzz check_reader.cpp fuzz_reader.cpp ${sources})
  target_include_directories(weft-fuzz PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(weft-fuzz PRIVATE WEFT_HAS_CUDA=0)
  target_link_libraries(weft-fuzz PRIVATE expat z zstd)
  target_link_options(weft-fuzz PRIVATE -fsanitize=fuzzer)
endif()
