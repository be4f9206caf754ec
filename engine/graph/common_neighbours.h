#pragma once

#include "engine/core/search.h"
#include "engine/graph/csr.h"

namespace weft {

/// Calls visit(arc of `a`, arc of `b`) for each neighbour that two vertices share, ascending, from
/// `least` on.
template <class Visit>
WEFT_HOST_DEVICE void for_each_common_neighbour(const GraphView& graph, Vertex a, Vertex b,
                                                Visit visit, Vertex least = 0) {
  Offset of_a = graph.begin(a);
  Offset of_b = graph.begin(b);
  const Offset end_a = graph.end(a);
  const Offset end_b = graph.end(b);
  if (least != 0) {
    of_a = first_at_least(graph.targets, of_a, end_a, least);
    of_b = first_at_least(graph.targets, of_b, end_b, least);
  }
  // A list that is many times the longer is searched instead of read.
  constexpr Offset kTimes = 16;
  const bool searches_a = end_a - of_a > kTimes * (end_b - of_b);
  const bool searches_b = end_b - of_b > kTimes * (end_a - of_a);
  while (of_a < end_a && of_b < end_b) {
    const Vertex at_a = graph.targets[of_a];
    const Vertex at_b = graph.targets[of_b];
    if (at_a == at_b) visit(of_a, of_b);
    of_a += at_a <= at_b ? 1 : 0;
    of_b += at_b <= at_a ? 1 : 0;
    if (searches_a) of_a = first_at_least(graph.targets, of_a, end_a, at_b);
    if (searches_b) of_b = first_at_least(graph.targets, of_b, end_b, at_a);
  }
}

}  // namespace weft
