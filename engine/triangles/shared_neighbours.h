#pragma once

// For portable files.

#include "engine/exec/portable.h"
#include "engine/graph/common_neighbours.h"

namespace weft::WEFT_BACKEND {

/// Calls visit(arc of `a`, arc of `b`) for each neighbour that two vertices share, on one lane
/// each. A warp searches the longer list for the shorter one's entries, where one thread merges
/// them.
template <class Visit>
WEFT_DEVICE void for_each_shared_neighbour(Team team, const GraphView& graph, Vertex a, Vertex b,
                                           Visit visit) {
  if constexpr (Team::kSize == 1) {
    for_each_common_neighbour(graph, a, b, visit);
  } else {
    const bool reads_a = graph.degree(a) < graph.degree(b);
    const Vertex read = reads_a ? a : b;
    Offset found = graph.begin(reads_a ? b : a);
    const Offset end = graph.end(reads_a ? b : a);
    for (Offset arc = graph.begin(read) + team.lane(); arc < graph.end(read); arc += Team::kSize) {
      found = first_at_least(graph.targets, found, end, graph.targets[arc]);
      if (found == end) break;
      if (graph.targets[found] == graph.targets[arc])
        visit(reads_a ? arc : found, reads_a ? found : arc);
    }
  }
}

}  // namespace weft::WEFT_BACKEND
