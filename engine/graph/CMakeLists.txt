weft_sources(weft_engine HOST builder.cpp edge_numbers.cpp generators.cpp list_stream.cpp
             resident_graph.cpp weights.cpp sorted_arcs.cpp)
