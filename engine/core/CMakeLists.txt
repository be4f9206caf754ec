weft_add_layer(core HOST text.cpp)
target_include_directories(weft_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(weft_core PUBLIC WEFT_HAS_CUDA=$<BOOL:${WEFT_HAS_CUDA}>)
target_link_libraries(weft_core PUBLIC Threads::Threads nlohmann_json::nlohmann_json)
foreach(header algorithm atomic chrono cmath functional map memory mutex optional span sstream
               stop_token string unordered_map vector)
  target_precompile_headers(weft_core PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
endforeach()
