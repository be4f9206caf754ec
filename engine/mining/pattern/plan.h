#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/types.h"
#include "engine/mining/count.h"
#include "engine/mining/pattern/pattern.h"

namespace weft {

/// What the vertex in one place of an embedding must satisfy. The sets hold earlier places.
struct PlanStep {
  PlaceSet joined;  ///< It is a neighbour of these,
  PlaceSet apart;   ///< not of these,
  PlaceSet after;   ///< and comes after these, so that each subgraph is found once.
  Label label;
  Vertex degree;
  Label edge_labels[kMaxPatternSize];  ///< Of its edge to each place in `joined`.
};

/// How to find a pattern: an order for its vertices, and rules that break its symmetries (Grochow
/// and Kellis 2007).
struct Plan {
  std::vector<unsigned> order;  ///< The pattern's vertex for each place.
  std::vector<PlanStep> steps;
  Count automorphisms = 1;
  /// So many of the last places have the same candidates, and may take any choice of them.
  unsigned twins = 1;
};

/// Starts from the rarest vertex, and then always takes the one with the most ties to those before
/// it. `label_sizes` says how many of the graph's vertices have each label, and may be empty.
Plan plan_matching(const Pattern& pattern, bool induced, const std::vector<Vertex>& label_sizes);

/// Finds an embedding that maps `root` to a given vertex, whenever there is one.
Plan plan_from_root(const Pattern& pattern, unsigned root, const std::vector<Vertex>& label_sizes);

}  // namespace weft
