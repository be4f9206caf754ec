#pragma once

#include <cstdint>

#include "engine/graph/csr.h"
#include "engine/jobs/progress.h"
#include "engine/mining/pattern/pattern.h"

namespace weft {

/// Undirected lists, with the ways of each arc if the graph is directed.
struct WayLists {
  Csr lists;
  SharedArray<Ways> ways;
};

/// A random simple graph with the same degrees, by ten tries an edge to swap the ends of two edges
/// (Maslov and Sneppen 2002). One-way arcs swap their heads with each other, and mutual pairs with
/// mutual pairs, so each vertex keeps its number of each (Milo et al. 2002).
WayLists rewired(const WayLists& graph, std::uint64_t seed, const Progress& progress);

}  // namespace weft
