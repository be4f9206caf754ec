#pragma once

#include <span>
#include <vector>

#include "engine/core/types.h"
#include "engine/exec/shared_array.h"

namespace weft {

/// Consecutive arcs, for a range-based loop.
struct ArcRange {
  struct Iterator {
    Offset arc;

    WEFT_HOST_DEVICE Offset operator*() const { return arc; }
    WEFT_HOST_DEVICE void operator++() { ++arc; }
    WEFT_HOST_DEVICE bool operator!=(Iterator end) const { return arc < end.arc; }
  };

  Offset first;
  Offset last;

  WEFT_HOST_DEVICE Iterator begin() const { return {first}; }
  WEFT_HOST_DEVICE Iterator end() const { return {last}; }
};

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
  WEFT_HOST_DEVICE ArcRange arcs(Vertex vertex) const { return {begin(vertex), end(vertex)}; }
  WEFT_HOST_DEVICE std::span<const Vertex> neighbours(Vertex vertex) const {
    return {targets + begin(vertex), targets + end(vertex)};
  }
  WEFT_HOST_DEVICE double weight(Offset arc) const { return weights != nullptr ? weights[arc] : 1; }
};

/// Whether the work on the arcs far outweighs that on the vertices.
inline bool is_dense(GraphView graph) { return graph.arc_count > Offset{16} * graph.vertex_count; }

/// Compressed sparse rows on the host. Each list is ascending, with no repeat and no self-loop.
struct Csr {
  SharedArray<Offset> offsets = std::vector<Offset>{0};
  SharedArray<Vertex> targets{};
  SharedArray<double> weights{};  ///< Empty if the graph is unweighted.

  bool operator==(const Csr&) const = default;

  GraphView view() const {
    return {static_cast<Vertex>(offsets.size() - 1), targets.size(), offsets.data(), targets.data(),
            weights.data()};
  }
  /// For kernels, as long as `residence` and this last.
  GraphView place(Context& context, Residence& residence) const {
    return {view().vertex_count, targets.size(), residence.place(context, offsets),
            residence.place(context, targets), residence.place(context, weights)};
  }
};

}  // namespace weft
