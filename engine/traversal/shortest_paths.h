#pragma once

#include <vector>

#include "engine/analysis/result.h"
#include "engine/graph/graph.h"
#include "engine/traversal/path_length.h"

namespace weft {

struct ShortestPaths {
  Subgraph subgraph;  ///< Its edges point towards the target. Just the ends if there is no way.
  double count = 0;   ///< Exact up to 2^53.
};

/// All the shortest paths from `source`, whose `distances` are given, to `target`. Every arc must
/// be long enough to change a distance.
ShortestPaths trace_shortest_paths(const Progress& progress, const Graph& graph, Metric metric,
                                   const std::vector<double>& distances, Vertex source,
                                   Vertex target);

}  // namespace weft
