weft_add_layer(spread HOST betweenness.cpp counts.cpp rewirings.cpp spread.cpp)
