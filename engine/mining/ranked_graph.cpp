#include "engine/mining/ranked_graph.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

RankedGraph make_ranked_graph(Context& context, const OrientedGraph& graph) {
  const OrientedView down = graph.view();
  const std::size_t edges = graph.targets.size();
  Buffer<Vertex> lower_ends = clone(context, graph.targets);
  auto by_lower_end = sequence<Arc>(context, edges);
  sort_pairs(context, lower_ends, by_lower_end, bits_for(down.vertex_count));
  const auto up_offsets = offsets_from_keys<Arc>(context, down.vertex_count, lower_ends);
  lower_ends = {};
  const std::span<const Arc> first_up = up_offsets;
  const std::span<const Arc> up = by_lower_end;

  RankedGraph ranked{tabulate<Offset>(context, up_offsets.size(),
                                      [=] WEFT_DEVICE(Offset vertex) {
                                        return Offset{down.offsets[vertex]} + first_up[vertex];
                                      }),
                     {context, 2 * edges},
                     {context, 2 * edges}};
  const Offset* const offsets = ranked.offsets.data();
  const std::span<Vertex> targets = ranked.targets;
  const std::span<Arc> edge_of = ranked.edge_of;
  for_each_in_segments(
      context, offsets, down.vertex_count, 2 * edges, [=] WEFT_DEVICE(Vertex vertex, Offset arc) {
        const Arc index = arc - offsets[vertex];
        const bool lower = index < down.degree(vertex);
        const Arc edge =
            lower ? down.begin(vertex) + index : up[first_up[vertex] + index - down.degree(vertex)];
        edge_of[arc] = edge;
        targets[arc] = lower ? down.targets[edge] : down.sources[edge];
      });
  return ranked;
}

}  // namespace weft::WEFT_BACKEND
