#pragma once

#include <vector>

#include "engine/core/types.h"

namespace weft {

/// Adjacency lists in a back end's memory. Cheap to copy, and safe to capture in a kernel.
struct GraphView {
  Vertex vertex_count = 0;
  Offset arc_count = 0;
  const Offset* offsets = nullptr;
  const Vertex* targets = nullptr;
  const double* weights = nullptr;  ///< Null if the graph is unweighted.

  WEFT_HOST_DEVICE Offset begin(Vertex vertex) const { return offsets[vertex]; }
  WEFT_HOST_DEVICE Offset end(Vertex vertex) const { return offsets[vertex + 1]; }
  WEFT_HOST_DEVICE Vertex degree(Vertex vertex) const {
    return static_cast<Vertex>(end(vertex) - begin(vertex));
  }
  WEFT_HOST_DEVICE double weight(Offset arc) const { return weights != nullptr ? weights[arc] : 1; }
};

/// Whether the work on the arcs far outweighs that on the vertices.
inline bool is_dense(GraphView graph) { return graph.arc_count > Offset{16} * graph.vertex_count; }

/// Compressed sparse rows on the host. Each list is ascending, with no repeat and no self-loop.
struct Csr {
  std::vector<Offset> offsets{0};
  std::vector<Vertex> targets;
  std::vector<double> weights;  ///< Empty if the graph is unweighted.

  GraphView view() const {
    return {static_cast<Vertex>(offsets.size() - 1), targets.size(), offsets.data(), targets.data(),
            weights.empty() ? nullptr : weights.data()};
  }
};

}  // namespace weft
