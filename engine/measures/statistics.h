#pragma once

// Numbers that describe a whole graph.

#include <vector>

#include "engine/exec/dispatch.h"
#include "engine/graph/resident_graph.h"
#include "engine/traversal/components.h"

namespace weft {

/// The arcs whose reverse is an arc too.
WEFT_ON_EACH_BACKEND(count_mutual_arcs, Offset(Context& context, GraphView outgoing));

/// Pearson's correlation, over the arcs, of the source's out-degree with the target's in-degree
/// (Newman 2003). NaN if either never varies.
WEFT_ON_EACH_BACKEND(degree_assortativity, double(Context& context, const ResidentGraph& graph));

struct Clustering {
  double transitivity;  ///< NaN if no two edges meet.
  double mean;
};

WEFT_ON_EACH_BACKEND(measure_clustering, Clustering(Context& context, GraphView graph));

/// Of the shortest paths, by hops, from some sources to the other vertices that they reach.
struct HopTotals {
  double pairs = 0;
  double hops = 0;
  Vertex longest = 0;
  Vertex farthest = kNoVertex;  ///< The end of one of the longest.
};

inline constexpr std::size_t kSourcesAtOnce = 64;

/// Adds those from up to kSourcesAtOnce sources. Returns about how many arcs and vertices that
/// visited.
WEFT_ON_EACH_BACKEND(add_hop_totals, double(Context& context, const ResidentGraph& graph,
                                            const std::vector<Vertex>& sources, HopTotals& totals));

WEFT_ON_EACH_BACKEND(modularity_of,
                     double(Context& context, GraphView graph, const Partition& groups));

}  // namespace weft
