find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT 2.4 REQUIRED)
find_package(zstd REQUIRED GLOBAL)
find_package(nlohmann_json 3.11 REQUIRED)

add_library(weft_engine STATIC)
target_include_directories(weft_engine PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(weft_engine PUBLIC WEFT_HAS_CUDA=$<BOOL:${WEFT_HAS_CUDA}>)
target_link_libraries(weft_engine PUBLIC Threads::Threads nlohmann_json::nlohmann_json ZLIB::ZLIB
                      PRIVATE EXPAT::EXPAT zstd::libzstd_shared)
foreach(header algorithm atomic chrono cmath functional map memory mutex optional span sstream
               stop_token string unordered_map vector)
  target_precompile_headers(weft_engine PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:<${header}$<ANGLE-R>>")
endforeach()

foreach(part core exec jobs graph io traversal layout community centrality triangles mining
             catalogue trace explore project)
  add_subdirectory(${part})
endforeach()
