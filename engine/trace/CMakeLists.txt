weft_add_layer(trace
  HOST brandes_story.cpp components_story.cpp cores_story.cpp distances_story.cpp louvain_story.cpp
       mining_story.cpp pagerank_story.cpp story.cpp trace.cpp triangles_story.cpp)
