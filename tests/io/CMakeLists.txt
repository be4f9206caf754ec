weft_add_tests(weft_io_tests building_test.cpp containers_test.cpp formats_test.cpp
  meanings_test.cpp saving_test.cpp tables_test.cpp)
find_package(LibArchive REQUIRED)
target_link_libraries(weft_io_tests PRIVATE LibArchive::LibArchive)

if(WEFT_PYTHON)
  add_test(NAME Peers.ReadAndWrite
           COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/peers_test.py $<TARGET_FILE:weft-cli>)
  add_test(NAME Peers.Tables
           COMMAND ${WEFT_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/tables_test.py $<TARGET_FILE:weft-cli>)
  set_tests_properties(Peers.ReadAndWrite Peers.Tables PROPERTIES SKIP_RETURN_CODE 77)
endif()
