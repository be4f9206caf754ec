weft_add_layer(traversal
  HOST analysis.cpp edge_lengths.cpp shortest_paths.cpp tarjan.cpp
  PORTABLE components.cpp cores.cpp degrees.cpp distances.cpp gather.cpp hops.cpp
           strong_components.cpp weight_range.cpp)
