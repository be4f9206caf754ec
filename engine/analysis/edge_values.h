#pragma once

#include "engine/exec/portable.h"
#include "engine/graph/resident_graph.h"

namespace weft::WEFT_BACKEND {

/// value_of(source, target, arc) for each edge, in the order of EdgeNumbers. `arc` is the edge's
/// place among the outgoing arcs.
template <class Function>
Buffer<double> tabulate_edges(Context& context, const ResidentGraph& graph, Function value_of) {
  const GraphView lists = graph.outgoing();
  const bool directed = graph.host().directed;
  const auto firsts =
      offsets_from_sizes<Offset>(context, lists.vertex_count, [=] WEFT_DEVICE(Vertex source) {
        const Offset begin = lists.begin(source);
        const Offset end = lists.end(source);
        return end - (directed ? begin : first_above(lists.targets, begin, end, source));
      });
  const Offset* const first_edge = firsts.data();
  Buffer<double> values(context, graph.host().edge_count());
  const std::span<double> value_at = values;
  for_each_in_segments(context, first_edge, lists.vertex_count, values.size(),
                       [=] WEFT_DEVICE(Vertex source, Offset edge) {
                         const Offset arc = lists.end(source) - (first_edge[source + 1] - edge);
                         value_at[edge] = value_of(source, lists.targets[arc], arc);
                       });
  return values;
}

}  // namespace weft::WEFT_BACKEND
