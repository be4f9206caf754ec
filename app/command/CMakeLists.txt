find_package(CLI11 2.1 REQUIRED)

add_library(weft_command STATIC command.cpp options.cpp session.cpp)
target_link_libraries(weft_command PUBLIC weft_engine CLI11::CLI11)
