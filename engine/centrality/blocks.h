#pragma once

// A shortest path stays within each biconnected block that it enters, so the blocks can be searched
// apart. A vertex of one stands for all that hang from it (Sariyüce et al. 2013, Puzis et al.
// 2015).

#include <vector>

#include "engine/graph/csr.h"
#include "engine/jobs/progress.h"

namespace weft {

struct Blocks {
  /// The blocks that have a cycle, side by side. A vertex that is in several has a copy in each.
  Csr lists;
  std::vector<Vertex> first_of;  ///< For each of those blocks, the smallest first, and the end.
  std::vector<Vertex> original;
  std::vector<double> stands_for;
  std::vector<Offset> original_arc;

  // For the original graph, as in PathSums: the paths that go from block to block at a vertex, and
  // those over a bridge.
  std::vector<double> dependencies;
  std::vector<double> flows;

  /// The vertices times the arcs, summed over the graph's components.
  double work_before = 0;
};

/// `graph` is undirected and on the host. `flows` and `original_arc` are made only if wanted.
Blocks split_into_blocks(const Progress& progress, GraphView graph, bool wants_flows);

}  // namespace weft
