add_executable(weft-cli devices.cpp invocation.cpp main.cpp report.cpp run.cpp terminal.cpp)
target_link_libraries(weft-cli PRIVATE weft_command)
target_compile_definitions(weft-cli PRIVATE WEFT_VERSION="${PROJECT_VERSION}")
