add_executable(weft_bench bench.cpp)
target_link_libraries(weft_bench PRIVATE weft_engine weft_command)

add_executable(weft_peer_inputs peer_inputs.cpp)
target_link_libraries(weft_peer_inputs PRIVATE weft_engine)

add_executable(weft_traversal_alone traversal_alone.cpp)
target_link_libraries(weft_traversal_alone PRIVATE weft_engine)

if(WEFT_GUI)
  add_executable(weft_window_bench window_bench.cpp)
  target_link_libraries(weft_window_bench PRIVATE weft_gui)
  add_executable(weft_filter_bench filter_bench.cpp)
  target_link_libraries(weft_filter_bench PRIVATE weft_gui)
endif()
