weft_add_layer(graph
  HOST builder.cpp edge_numbers.cpp edge_rows.cpp generators.cpp graph_columns.cpp graph_set.cpp list_stream.cpp
       mirrors.cpp numbered_ids.cpp resident_graph.cpp row_index.cpp sides.cpp sorted_arcs.cpp weight_rule.cpp weights.cpp
  PORTABLE masking.cpp)
