target_sources(weft_gui_tests PRIVATE lesson_test.cpp stepping_test.cpp)
