#pragma once

#include <vector>

#include "engine/exec/dispatch.h"
#include "engine/graph/resident_graph.h"
#include "engine/traversal/path_length.h"

namespace weft {

/// What the paths from some sources to one vertex add up to. The vertex is no source to itself.
struct Arrivals {
  double sources;  ///< Those that reach it.
  double distance;
  double inverse_distance;

  void operator+=(const Arrivals& more) {
    sources += more.sources;
    distance += more.distance;
    inverse_distance += more.inverse_distance;
  }
};

/// Sums over the sources of shortest paths. One that is not wanted is empty.
struct PathSums {
  /// For each vertex, the shares of the paths to the other vertices that pass through it (Brandes
  /// 2001).
  Buffer<double> dependencies;
  Buffer<double> flows;  ///< The same for each outgoing arc. Only with the dependencies.
  Buffer<Arrivals> arrivals;
  /// For a single source, with the dependencies: the number of shortest paths to each vertex that
  /// it reaches.
  Buffer<double> paths{};
  /// If not empty, each vertex counts as so many sources and targets in dependencies and flows.
  SharedArray<double> stands_for{};
};

inline PathSums zeros_like(Context& context, const PathSums& sums) {
  return {zeros<double>(context, sums.dependencies.size()),
          zeros<double>(context, sums.flows.size()), zeros<Arrivals>(context, sums.arrivals.size()),
          zeros<double>(context, sums.paths.size()), sums.stands_for};
}

/// Searches from each source and adds to the sums. Unless the metric is hops, the graph must have
/// weights, all above 0.
///
/// Both back ends carry (1 + dependency) / paths backwards, which a vertex gets by adding up its
/// successors', with no atomics and no division for each arc. Both count paths in the cheapest
/// type of number that holds them.
WEFT_ON_EACH_BACKEND(add_path_sums,
                     void(Context& context, const ResidentGraph& graph,
                          const std::vector<Vertex>& sources, Metric metric, PathSums& sums));

}  // namespace weft
