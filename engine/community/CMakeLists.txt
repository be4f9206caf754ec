weft_add_layer(community
  HOST analysis.cpp renumbered_observer.cpp cpu/choose_moves.cpp cpu/merge_arcs.cpp
  PORTABLE batched_moving.cpp busiest_first.cpp communities.cpp leiden.cpp level_graph.cpp
           local_moving.cpp louvain.cpp modularity.cpp search.cpp
  CUDA cuda/choose_moves.cu cuda/merge_arcs.cu)
