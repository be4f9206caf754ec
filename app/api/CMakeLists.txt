# Shared, so that a program needs neither the engine's libraries nor a CUDA toolkit to link it.
add_library(weft_library SHARED network.cpp)
add_library(Weft::engine ALIAS weft_library)
set_target_properties(weft_library PROPERTIES
  OUTPUT_NAME weft EXPORT_NAME engine VERSION ${PROJECT_VERSION} SOVERSION 0
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(weft_library INTERFACE $<INSTALL_INTERFACE:include>)
target_compile_features(weft_library INTERFACE cxx_std_17)
target_link_libraries(weft_library PRIVATE weft_command)
target_link_options(weft_library PRIVATE LINKER:--exclude-libs,ALL)
