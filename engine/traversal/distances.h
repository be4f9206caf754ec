#pragma once

#include "engine/exec/dispatch.h"
#include "engine/graph/resident_graph.h"
#include "engine/traversal/path_length.h"

namespace weft {

struct Distances {
  Buffer<double> values;  ///< NaN if there is no way.
  Vertex reached = 0;     ///< The source included.
};

/// The lengths of the shortest paths along the outgoing arcs. No arc's length may be negative.
WEFT_ON_EACH_BACKEND(distances_from, Distances(Context& context, const ResidentGraph& graph,
                                               Vertex source, Metric metric));

}  // namespace weft
