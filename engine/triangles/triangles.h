#pragma once

#include <cstdint>
#include <optional>

#include "engine/graph/resident_graph.h"
#include "engine/triangles/orientation.h"

namespace weft {

struct TriangleCounts {
  std::uint64_t total = 0;
  Buffer<std::uint64_t> per_vertex;  ///< By the vertices' own numbers. Empty unless asked for.
};

struct WedgeObserver {
  virtual ~WedgeObserver() = default;
  /// Returns how many arcs are to be taken together.
  virtual Arc oriented(const OrientedGraph& graph) = 0;
  /// The arcs from `first` up to `last` closed that many `triangles`, now counted in `per_rank`.
  virtual void closed(Arc first, Arc last, std::uint64_t triangles,
                      const Buffer<std::uint64_t>& per_rank) = 0;
};

WEFT_ON_EACH_BACKEND(count_triangles,
                     TriangleCounts(Context& context, const OrientedGraph& graph, bool per_vertex));

/// The total, on the CPU and without orienting, if the graph's own numbers make that quicker.
std::optional<std::uint64_t> count_triangles_in_place(Context& context, GraphView graph);

/// The triangles that each of the oriented arcs is in.
WEFT_ON_EACH_BACKEND(count_triangles_per_arc,
                     Buffer<std::uint32_t>(Context& context, const OrientedGraph& graph));

/// The same counts in the order of EdgeNumbers.
WEFT_ON_EACH_BACKEND(count_triangles_per_edge,
                     Buffer<double>(Context& context, const ResidentGraph& graph,
                                    const OrientedGraph& oriented));

/// For each vertex, the share of its pairs of neighbours that are joined. 0 below degree 2.
WEFT_ON_EACH_BACKEND(clustering_coefficients,
                     Buffer<double>(Context& context, GraphView graph,
                                    const Buffer<std::uint64_t>& triangles));

}  // namespace weft
