weft_add_layer(centrality
  HOST analysis.cpp blocks.cpp chain_flows.cpp chains.cpp reduction.cpp sources.cpp stages.cpp
       cpu/dependencies.cpp cpu/group_search.cpp
  PORTABLE pagerank.cpp scores.cpp
  CUDA cuda/dependencies.cu cuda/length_paths.cu)
