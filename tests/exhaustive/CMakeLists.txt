weft_add_tests(weft_exhaustive_tests
  answers.cpp census.cpp dense.cpp measures.cpp dense_test.cpp every_graph_test.cpp fast_paths_test.cpp
  public_graphs_test.cpp small_graphs.cpp)
