#pragma once

#include "engine/exec/dispatch.h"
#include "engine/graph/resident_graph.h"
#include "engine/jobs/pace.h"

namespace weft {

struct Trusses {
  Buffer<double> of_edges;     ///< In the order of EdgeNumbers.
  Buffer<double> of_vertices;  ///< The highest of each one's edges, or 0.
  Vertex highest = 0;
  Offset edges_in_highest = 0;
};

/// For each edge, the largest k for which it lies in a subgraph whose edges are all in k - 2 of its
/// triangles or more (Cohen 2008).
WEFT_ON_EACH_BACKEND(find_trusses,
                     Trusses(Context& context, const ResidentGraph& graph, Pace& pace));

}  // namespace weft
