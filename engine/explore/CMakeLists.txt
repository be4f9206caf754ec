# What exploring needs of a graph without a window: filters, times, parts and edits.
weft_add_layer(explore
  HOST column_edit.cpp condition_columns.cpp derived_graph.cpp edge_table.cpp edit.cpp filter.cpp
       graph_version.cpp listed_column.cpp overview.cpp plot.cpp projection.cpp row_order.cpp time_axis.cpp
  PORTABLE masks.cpp pair_sums.cpp)
