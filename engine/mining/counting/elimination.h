#pragma once

// Counts the maps of a thin pattern that keep its edges but may fold it, with no search. Vertices
// are summed out one at a time, into weights on the graph's vertices and arcs. If that leaves
// cycles, one vertex of them is tried at each of the graph's (after Díaz, Serna and Thilikos 2002).

#include <optional>
#include <vector>

#include "engine/mining/motifs/tables.h"

namespace weft {

struct Elimination {
  Pattern pattern;
  /// Each has one neighbour left when its turn comes, or two that are joined.
  std::vector<unsigned> peeled{};
  /// The last vertex, or one without which the rest have no cycle.
  unsigned pinned = 0;
  PlaceSet rest = 0;

  /// In steps that each cost about as much as a search's test of a candidate.
  double effort(double vertices, double arcs) const;
};

/// Nothing if the pattern is too thick.
std::optional<Elimination> plan_elimination(const Pattern& pattern);

/// Of the tables' portion. The count may wrap.
WEFT_ON_EACH_BACKEND(count_by_elimination, Count(Context& context, MotifTables& tables,
                                                 const Elimination& plan, Span span));

}  // namespace weft
