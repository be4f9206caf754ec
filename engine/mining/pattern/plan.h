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
  // In these, the first is for arcs from the earlier places, and the second for arcs to them.
  PlaceSet arcs[2];  ///< Among `joined`, where the edge has an arrow.
  PlaceSet gaps[2];
  Label edge_labels[2][kMaxPatternSize];  ///< An edge with no arrow has the first.

  WEFT_HOST_DEVICE static Ways ways_from(const PlaceSet* sets, unsigned place) {
    return (sets[0] >> place & 1) | (sets[1] >> place & 1) << 1;
  }
};

/// How to find a pattern: an order for its vertices, and rules that break its symmetries (Grochow
/// and Kellis 2007).
struct Plan {
  std::vector<unsigned> order;  ///< The pattern's vertex for each place.
  std::vector<PlanStep> steps;
  Count automorphisms = 1;
  /// So many of the last places have the same candidates, and may take any choice of them.
  unsigned twins = 1;

  /// What makes two matches one subgraph, by place: the edges, with their arrows if all have one,
  /// and with their labels if each has just one.
  Pattern outline{};
  /// Empty unless the outline has symmetries that the pattern lacks, so that matches can be rivals
  /// for one subgraph. Then, for each two places, a number for how the outline joins them.
  std::vector<std::uint32_t> ties{};
};

/// Starts from the rarest vertex, and then always takes the one with the most ties to those before
/// it. `label_sizes` says how many of the graph's vertices have each label, and may be empty.
/// No symmetry may move a vertex in `tested`, since a condition names it.
Plan plan_matching(const Pattern& pattern, bool induced, const std::vector<Vertex>& label_sizes,
                   PlaceSet tested = 0);

/// Finds an embedding that maps `root` to a given vertex, whenever there is one.
Plan plan_from_root(const Pattern& pattern, unsigned root, const std::vector<Vertex>& label_sizes);

}  // namespace weft
