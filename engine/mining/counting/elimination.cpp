#include "engine/mining/counting/elimination.h"

#include "engine/mining/counting/weights.h"
#include "engine/triangles/shared_neighbours.h"

namespace weft::WEFT_BACKEND {
namespace {

WEFT_DEVICE Count sum_of_lanes(Team team, Count own) {
  if constexpr (Team::kSize == 1) return own;
  const auto part = [&](unsigned shift, Word mask) {
    return Count{team.sum(static_cast<Word>(own >> shift) & mask)} << shift;
  };
  return part(0, 0xFFFFFFFF) + part(32, 0xFFFFFFFF) + part(64, ~Word{0});
}

void peel_leaf(Context& context, GraphView graph, unsigned leaf, unsigned stem,
               WeightedPattern& pattern) {
  const Weights before = pattern.at(stem);
  const Weights beyond = pattern.at(leaf);
  const Weights edge = pattern.along(stem, leaf);
  Buffer<Count> weights(context, graph.vertex_count);
  const std::span<Count> after = weights;
  for_each_team(context, graph.vertex_count, [=] WEFT_DEVICE(Team team, Vertex vertex) {
    Count ways = 0;
    for (Offset arc = graph.begin(vertex) + team.lane(); arc < graph.end(vertex);
         arc += Team::kSize) {
      ways += edge.times(arc, beyond.times(graph.targets[arc], 1));
    }
    ways = sum_of_lanes(team, ways);
    if (team.lane() == 0) after[vertex] = before.times(vertex, ways);
  });
  pattern.of_vertices[stem] = std::move(weights);
}

void peel_ear(Context& context, MotifTables& tables, unsigned tip, unsigned low, unsigned high,
              WeightedPattern& pattern) {
  const RankedGraph& ranked = ranked_of(context, tables);
  const GraphView graph = ranked.view();
  const Arc* const edge_of = ranked.edge_of.data();
  const std::uint32_t* const triangles = triangles_of(context, tables);
  if (pattern.mirror.empty()) {
    pattern.mirror = Buffer<Arc>(context, graph.arc_count);
    const std::span<Arc> mirror = pattern.mirror;
    for_each_in_segments(context, graph.offsets, graph.vertex_count, graph.arc_count,
                         [=] WEFT_DEVICE(Vertex source, Offset arc) {
                           mirror[arc] = Adjacency{graph}.arc_between(graph.targets[arc], source);
                         });
  }
  const Arc* const mirror = pattern.mirror.data();
  const Weights before = pattern.along(low, high);
  const Weights at_tip = pattern.at(tip);
  const Weights from_low = pattern.along(low, tip);
  const Weights from_high = pattern.along(high, tip);
  Buffer<Count> weights(context, graph.arc_count);
  const std::span<Count> after = weights;
  if (at_tip.values == nullptr && from_low.values == nullptr && from_high.values == nullptr) {
    for_each(context, graph.arc_count, [=] WEFT_DEVICE(Offset arc) {
      after[arc] = before.times(arc, triangles[edge_of[arc]]);
    });
  } else {
    // One pass over an edge's triangles serves both its arcs.
    for_each_team(context, graph.arc_count, [=] WEFT_DEVICE(Team team, Offset arc) {
      const Offset back = mirror[arc];
      if (back < arc) return;
      Count forth_ways = 0;
      Count back_ways = 0;
      const auto add = [&](Offset of_source, Offset of_target) {
        const Count ways = at_tip.times(graph.targets[of_source], 1);
        forth_ways += from_low.times(of_source, from_high.times(of_target, ways));
        back_ways += from_low.times(of_target, from_high.times(of_source, ways));
      };
      if (triangles[edge_of[arc]] != 0) {
        for_each_shared_neighbour(team, graph, graph.targets[back], graph.targets[arc], add);
        forth_ways = sum_of_lanes(team, forth_ways);
        back_ways = sum_of_lanes(team, back_ways);
      }
      if (team.lane() != 0) return;
      after[arc] = before.times(arc, forth_ways);
      after[back] = before.times(back, back_ways);
    });
  }
  pattern.of_edges[{low, high}] = std::move(weights);
}

}  // namespace

Count count_by_elimination(Context& context, MotifTables& tables, const Elimination& plan,
                           Span span) {
  if (tables.original.arc_count >> 32 != 0)
    throw ResourceError("patterns have closed forms up to 2^31 edges");
  Pace pace(context.progress(), "Counting folded patterns", span);
  const GraphView graph = ranked_of(context, tables).view();
  const std::vector<PlaceSet> neighbours = plan.pattern.neighbours();
  WeightedPattern pattern;
  PlaceSet left = ~PlaceSet{0};
  for (const unsigned vertex : plan.peeled) {
    left ^= 1U << vertex;
    const unsigned low = lowest_bit(neighbours[vertex] & left);
    const unsigned high = highest_bit(neighbours[vertex] & left);
    if (low == high) {
      peel_leaf(context, graph, vertex, low, pattern);
    } else {
      peel_ear(context, tables, vertex, low, high, pattern);
    }
    pattern.of_vertices.erase(vertex);
    for (const unsigned other : {low, high})
      pattern.of_edges.erase({std::min(vertex, other), std::max(vertex, other)});
  }
  if (plan.rest != 0) return count_with_pin(context, graph, plan, pattern, tables.portion, pace);
  const Weights last = pattern.at(plan.pinned);
  const Offset first = tables.portion.begin(graph.vertex_count);
  return sum<Count>(context, tables.portion.end(graph.vertex_count) - first,
                    [=] WEFT_DEVICE(Offset index) { return last.times(first + index, 1); });
}

}  // namespace weft::WEFT_BACKEND
