weft_add_tests(weft_mining_tests
  cliques_test.cpp devices_test.cpp directed_test.cpp frequent_test.cpp large_patterns_test.cpp
  list_test.cpp
  match_test.cpp mining_test.cpp motifs_test.cpp queries_test.cpp reference_test.cpp row_graph.cpp)
set_source_files_properties(mining_test.cpp PROPERTIES
  COMPILE_DEFINITIONS WEFT_KARATE_FILE="${PROJECT_SOURCE_DIR}/resources/samples/karate.txt")
