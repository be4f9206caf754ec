weft_add_layer(layout
  HOST analysis.cpp column_layouts.cpp layout_plan.cpp overlap.cpp packing.cpp ruled_layouts.cpp
       unfolded_start.cpp cpu/repulsion.cpp
  PORTABLE attraction.cpp body_tree.cpp force_layout.cpp forces.cpp multilevel_start.cpp
           simulation.cpp space_tree.cpp
  CUDA cuda/repulsion.cu)
