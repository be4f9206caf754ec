weft_add_layer(community
  HOST analysis.cpp renumbered_observer.cpp small_levels.cpp cpu/choose_moves.cpp
       cpu/merge_arcs.cpp cpu/range_moving.cpp
  PORTABLE ascent.cpp batched_moving.cpp busiest_first.cpp communities.cpp level_graph.cpp
           local_moving.cpp louvain.cpp modularity.cpp refinement.cpp search.cpp
  CUDA cuda/choose_moves.cu cuda/merge_arcs.cu)
