weft_add_layer(triangles
  HOST analysis.cpp cpu/close_wedges.cpp cpu/count_in_place.cpp cpu/orient_on_host.cpp
  PORTABLE orientation.cpp partitions.cpp triangles.cpp truss.cpp wedges.cpp
  CUDA cuda/close_wedges.cu cuda/wedge_kernels.cu)
