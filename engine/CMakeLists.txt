find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT 2.4 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# A layer may use only those before it, and tests/layers checks that.
set(WEFT_LAYERS core jobs exec table graph io analysis traversal community centrality triangles measures layout
                mining catalogue spread trace explore session project CACHE INTERNAL "")

# weft_add_layer(<name> <the arguments of weft_sources>) makes the library weft_<name>.
function(weft_add_layer name)
  add_library(weft_${name} STATIC)
  weft_sources(weft_${name} ${ARGN})
  if(layer_below)
    target_link_libraries(weft_${name} PUBLIC weft_${layer_below})
    target_precompile_headers(weft_${name} REUSE_FROM weft_core)
  endif()
endfunction()

foreach(layer IN LISTS WEFT_LAYERS)
  add_subdirectory(${layer})
  set(layer_below ${layer})
endforeach()

add_library(weft_engine INTERFACE)
target_link_libraries(weft_engine INTERFACE weft_${layer_below})
