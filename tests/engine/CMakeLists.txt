weft_add_tests(weft_engine_tests
  betweenness_test.cpp
  catalogue_test.cpp
  communities_test.cpp
  counting_test.cpp
  devices_test.cpp
  exec_test.cpp
  generators_test.cpp
  jobs_test.cpp
  layout_options_test.cpp layout_test.cpp
  parallel_trace_test.cpp
  reference_test.cpp
  timeline_test.cpp
  trace_test.cpp
  traversal_test.cpp)
