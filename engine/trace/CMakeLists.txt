weft_add_layer(trace
  HOST brandes_story.cpp components_story.cpp cores_story.cpp distances_story.cpp louvain_story.cpp
       mining_story.cpp modularity_terms.cpp pagerank_story.cpp recorded_list.cpp story.cpp trace.cpp
       triangles_story.cpp
       parallel/csr_story.cpp parallel/frontier_story.cpp parallel/list_story.cpp
       parallel/parallel_story.cpp parallel/rounds_story.cpp parallel/warp_story.cpp)
