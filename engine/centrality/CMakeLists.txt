weft_add_layer(centrality
  HOST analysis.cpp sources.cpp stages.cpp cpu/dependencies.cpp
  PORTABLE pagerank.cpp scores.cpp
  CUDA cuda/dependencies.cu cuda/length_paths.cu)
