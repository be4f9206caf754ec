weft_add_layer(measures
  HOST analysis.cpp group_analyses.cpp group_profile.cpp
  PORTABLE constraint.cpp eigenvector.cpp statistics.cpp)
