#include "engine/triangles/orientation.h"

#include <utility>

#include "engine/triangles/ranking.h"

namespace weft::WEFT_BACKEND {
namespace {

/// Leaves room for loops to step past the last arc without wrapping.
constexpr Offset kMostEdges = 4'000'000'000;

}  // namespace

Buffer<Vertex> rank_by_falling_degree(Context& context, GraphView graph) {
  auto keys = tabulate<Vertex>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return graph.vertex_count - graph.degree(vertex);
  });
  auto order = sequence<Vertex>(context, graph.vertex_count);
  sort_pairs(context, keys, order, bits_for(graph.vertex_count));
  return invert(context, order);
}

Vertex count_hubs(Context& context, GraphView graph) {
  return sum<Vertex>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return graph.degree(vertex) >= kLeastHubDegree ? 1U : 0U;
  });
}

OrientedGraph orient(Context& context, GraphView graph) {
  const Vertex count = graph.vertex_count;
  const Offset edges = graph.arc_count / 2;
  if (edges > kMostEdges) {
    throw ResourceError("triangles and cliques are limited to graphs of 4,000,000,000 edges");
  }
  // Each edge is taken from the list of its later end, where it is among the first.
  auto earlier = offsets_from_sizes<Arc>(context, count, [=] WEFT_DEVICE(Vertex vertex) {
    return first_above(graph.targets, graph.begin(vertex), graph.end(vertex), vertex) -
           graph.begin(vertex);
  });
  const Arc* const first_edge = earlier.data();
  const bool short_already = maximum<Arc>(context, count, 0, [=] WEFT_DEVICE(Vertex vertex) {
                               return first_edge[vertex + 1] - first_edge[vertex];
                             }) < kLeastHubDegree;

  OrientedGraph oriented;
  oriented.rank_of =
      short_already ? sequence<Vertex>(context, count) : rank_by_falling_degree(context, graph);
  oriented.sources = Buffer<Vertex>(context, edges);
  oriented.targets = Buffer<Vertex>(context, edges);
  const std::span<const Vertex> rank_of = oriented.rank_of;
  const std::span<Vertex> sources = oriented.sources;
  const std::span<Vertex> targets = oriented.targets;
  for_each_in_segments(context, first_edge, count, edges, [=] WEFT_DEVICE(Vertex vertex, Arc edge) {
    const Vertex here = rank_of[vertex];
    const Vertex there = rank_of[graph.targets[graph.begin(vertex) + (edge - first_edge[vertex])]];
    sources[edge] = std::max(here, there);
    targets[edge] = std::min(here, there);
  });
  if (short_already) {
    oriented.offsets = std::move(earlier);
    return oriented;
  }

  context.progress().advance(0.2);
  sort_pairs(context, oriented.targets, oriented.sources, bits_for(count));
  context.progress().advance(0.6);
  sort_pairs(context, oriented.sources, oriented.targets, bits_for(count));
  oriented.offsets = offsets_from_keys<Arc>(context, count, oriented.sources);
  oriented.hub_count = count_hubs(context, graph);
  return oriented;
}

}  // namespace weft::WEFT_BACKEND
