#pragma once

#include "engine/exec/context.h"
#include "engine/graph/graph.h"

namespace weft {

/// One side of a two-mode graph, in which two vertices are joined if they share neighbours.
struct SideProjection {
  unsigned side = 1;
  /// Else an edge weighs the number of shared neighbours. Jaccard's index divides that by the
  /// number of the neighbours of either.
  bool by_jaccard = false;
  double least_weight = 0;
};

struct ProjectionSize {
  Vertex vertices = 0;
  double edges = 0;
  bool is_exact = true;  ///< Else it is from a sample of the vertices.
};

/// Throws UsageError if the graph has no sides.
ProjectionSize estimate_projection(const Graph& graph, const SideProjection& projection,
                                   const Progress& progress);

/// `host` is a CPU context. The vertices keep their attributes. Throws ResourceError at once
/// if the estimate does not fit in memory.
Graph project_side(Context& host, Context& context, const Graph& graph,
                   const SideProjection& projection);

}  // namespace weft
