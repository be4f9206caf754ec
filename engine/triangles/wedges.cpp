#include "engine/triangles/wedges.h"

namespace weft::WEFT_BACKEND {

Wedges group_fans(Context& context, const OrientedGraph& oriented, Buffer<Arc> arcs,
                  const Arc* list_starts, Vertex first_source) {
  const OrientedView graph = oriented.view();
  const bool grouped = context.kind() == BackendKind::kCpu || oriented.hub_count != 0;
  const std::size_t count = arcs.size();
  const std::span<const Arc> unsorted = arcs;
  Wedges wedges;
  wedges.pivots = tabulate<Vertex>(
      context, count, [=] WEFT_DEVICE(Arc index) { return graph.targets[unsorted[index]]; });
  if (grouped) sort_pairs(context, wedges.pivots, arcs, bits_for(graph.vertex_count));

  const std::span<const Arc> arc_at = arcs;
  wedges.fans = tabulate<Fan>(context, count, [=] WEFT_DEVICE(Arc index) {
    return Fan{list_starts[graph.sources[arc_at[index]] - first_source], arc_at[index]};
  });
  if (!grouped) return wedges;
  const std::span<const Fan> fans = wedges.fans;
  wedges.work_before = offsets_from_sizes<std::uint64_t>(
      context, count,
      [=] WEFT_DEVICE(Arc index) { return fans[index].end - fans[index].begin + kWorkToStartFan; });
  return wedges;
}

Wedges gather_wedges(Context& context, const OrientedGraph& graph, Arc first_arc, Arc last_arc) {
  auto arcs = tabulate<Arc>(context, last_arc - first_arc,
                            [=] WEFT_DEVICE(Arc index) { return first_arc + index; });
  return group_fans(context, graph, std::move(arcs), graph.offsets.data(), 0);
}

Buffer<std::uint64_t> by_own_numbers(Context& context, const OrientedGraph& graph,
                                     const Buffer<std::uint64_t>& by_rank) {
  const std::span<const std::uint64_t> values = by_rank;
  const std::span<const Vertex> rank_of = graph.rank_of;
  return tabulate<std::uint64_t>(
      context, by_rank.size(), [=] WEFT_DEVICE(Vertex vertex) { return values[rank_of[vertex]]; });
}

}  // namespace weft::WEFT_BACKEND
