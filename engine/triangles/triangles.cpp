#include "engine/triangles/triangles.h"

#include "engine/analysis/edge_values.h"
#include "engine/triangles/wedges.h"

namespace weft::WEFT_BACKEND {

TriangleCounts count_triangles(Context& context, const OrientedGraph& graph, bool per_vertex) {
  const auto arcs = static_cast<Arc>(graph.targets.size());
  auto ranked = zeros<std::uint64_t>(context, per_vertex ? graph.rank_of.size() : 0);
  auto* const observer = context.progress().observer<WedgeObserver>();
  const Arc at_once = observer != nullptr ? observer->oriented(graph) : arcs;
  TriangleCounts counts;
  for (Arc first = 0, last = 0; first < arcs; first = last) {
    last = first + std::min(at_once, arcs - first);
    const std::uint64_t closed =
        close_wedges(context, graph, gather_wedges(context, graph, first, last), ranked.data());
    counts.total += closed;
    if (observer != nullptr) observer->closed(first, last, closed, ranked);
  }
  counts.per_vertex = by_own_numbers(context, graph, ranked);
  return counts;
}

Buffer<std::uint32_t> count_triangles_per_arc(Context& context, const OrientedGraph& graph) {
  const Wedges wedges = gather_wedges(context, graph, 0, static_cast<Arc>(graph.targets.size()));
  auto counts = zeros<std::uint32_t>(context, graph.targets.size());
  close_wedges_on_arcs(context, graph, wedges, counts.data());
  return counts;
}

Buffer<double> count_triangles_per_edge(Context& context, const ResidentGraph& graph,
                                        const OrientedGraph& oriented) {
  const Buffer<std::uint32_t> counts = count_triangles_per_arc(context, oriented);
  const std::span<const std::uint32_t> per_arc = counts;
  const std::span<const Vertex> rank_of = oriented.rank_of;
  const OrientedView lists = oriented.view();
  return tabulate_edges(context, graph, [=] WEFT_DEVICE(Vertex source, Vertex target, Offset) {
    const Vertex from = std::max(rank_of[source], rank_of[target]);
    const Vertex to = std::min(rank_of[source], rank_of[target]);
    return per_arc[first_at_least(lists.targets, lists.begin(from), lists.end(from), to)];
  });
}

Buffer<double> clustering_coefficients(Context& context, GraphView graph,
                                       const Buffer<std::uint64_t>& triangles) {
  const std::span<const std::uint64_t> closed = triangles;
  return tabulate<double>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    const double degree = graph.degree(vertex);
    return degree < 2 ? 0 : 2 * static_cast<double>(closed[vertex]) / (degree * (degree - 1));
  });
}

}  // namespace weft::WEFT_BACKEND
