#pragma once

// The edges of smaller graphs that are made from a larger one on the back end.

#include <vector>

#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"

namespace weft {

/// `first` is below `second`.
struct PairSum {
  Vertex first;
  Vertex second;
  double sum;
};

/// The total weight between each two parts that any arc joins. Unless the graph is `directed`, an
/// edge counts once.
WEFT_ON_EACH_BACKEND(sum_between_parts,
                     std::vector<PairSum>(Context& context, GraphView graph, bool directed,
                                          const std::vector<Vertex>& part_of, Vertex part_count));

/// How many neighbours each of the vertices from `begin` up to `end` shares with each later vertex.
/// Only the vertices for which `is_kept` is 1 are paired, and only the others count as neighbours.
WEFT_ON_EACH_BACKEND(count_shared_neighbours,
                     std::vector<PairSum>(Context& context, GraphView graph,
                                          const std::uint8_t* is_kept, Vertex begin, Vertex end));

}  // namespace weft
