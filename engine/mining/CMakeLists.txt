weft_add_layer(mining
  HOST analysis.cpp check.cpp count.cpp counter.cpp counting_crew.cpp
       embedding_table.cpp explain.cpp gallery_tables.cpp json_text.cpp labels.cpp listing.cpp
       match_file.cpp report.cpp row_set.cpp
       cliques/analysis.cpp cliques/cpu/enumerate.cpp cliques/maximal_list.cpp
       counting/elimination_plan.cpp counting/fringe_plan.cpp counting/large_patterns.cpp
       frequent/analysis.cpp frequent/growth.cpp frequent/set_growth.cpp frequent/support.cpp
       list/cpu/spill.cpp list/embedding_list.cpp list/list_writer.cpp list/planned_conditions.cpp
       list/query.cpp list/sampler.cpp list/search.cpp list/slabs.cpp list/sweep.cpp
       motifs/analysis.cpp motifs/cpu/light_squares.cpp motifs/directed_shapes.cpp motifs/rewire.cpp
       motifs/shapes.cpp motifs/significance.cpp orbits/analysis.cpp orbits/numbering.cpp
       pattern/analysis.cpp pattern/conditions.cpp pattern/matching.cpp pattern/notation.cpp
       pattern/pattern.cpp pattern/plan.cpp pattern/read_pattern.cpp pattern/symmetry.cpp
  PORTABLE ranked_graph.cpp cliques/maximal.cpp cliques/pivot.cpp
           counting/elimination.cpp counting/fringe.cpp counting/pinning.cpp frequent/images.cpp
           list/adjacency.cpp list/chunk.cpp list/extend.cpp list/frontier.cpp
           motifs/cycles.cpp motifs/links.cpp motifs/maps.cpp
           motifs/directed_census.cpp motifs/wedge_table.cpp orbits/orbits.cpp
           orbits/wedge_sums.cpp
  CUDA cliques/cuda/enumerate.cu cliques/cuda/in_partitions.cu cliques/cuda/matrix_search.cu
       list/cuda/spill.cu motifs/cuda/hub_squares.cu motifs/cuda/light_squares.cu)
