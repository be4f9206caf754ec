# What exploring needs of a graph without a window: filters, parts and edits.
weft_add_layer(explore HOST derived_graph.cpp edit.cpp filter.cpp graph_version.cpp listed_column.cpp
                            overview.cpp plot.cpp row_order.cpp)
