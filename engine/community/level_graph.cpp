#include "engine/community/level_graph.h"

#include <cmath>
#include <limits>

namespace weft::WEFT_BACKEND {
namespace {

constexpr Weight kMostWeight = std::numeric_limits<Weight>::max();

/// The factor that makes the rounded weights fill 32 bits, allowing 1 each for rounding.
double weight_scale(Context& context, GraphView graph, const std::vector<SelfLoop>& self_loops) {
  auto total = sum<double>(context, graph.arc_count,
                           [=] WEFT_DEVICE(Offset arc) { return graph.weight(arc); });
  for (const SelfLoop& loop : self_loops) total += 2 * loop.weight;
  if (total == 0) return 1;
  const auto terms = static_cast<double>(graph.arc_count + 2 * self_loops.size());
  const double scale = (kMostWeight - terms - 1) / total;
  if (!std::isnormal(scale)) throw InputError("the weights are too large or too small to add up");
  return scale;
}

/// Rounds up, so that no positive weight is lost.
WEFT_DEVICE Weight round_weight(double scaled) { return static_cast<Weight>(std::ceil(scaled)); }

}  // namespace

LevelGraph first_level(Context& context, GraphView graph, const std::vector<SelfLoop>& self_loops) {
  if (graph.arc_count + 2 * self_loops.size() > kMostWeight / 2) {
    throw ResourceError("communities are limited to graphs of 1,073,741,823 edges");
  }
  LevelGraph level;
  level.shape = graph;
  level.is_first = true;
  const bool weighted = graph.weights != nullptr || !self_loops.empty();
  level.rounded = weighted;
  const double scale = weighted ? weight_scale(context, graph, self_loops) : 1;

  Buffer<Weight> running;  // the total weight before each arc
  if (weighted) {
    level.arcs.weights = tabulate<Weight>(context, graph.arc_count, [=] WEFT_DEVICE(Offset arc) {
      return round_weight(graph.weight(arc) * scale);
    });
    const std::span<const Weight> weights = level.arcs.weights;
    running = offsets_from_sizes<Weight>(context, graph.arc_count,
                                         [=] WEFT_DEVICE(Offset arc) { return weights[arc]; });
  }
  const std::span<const Weight> before = running;
  level.strengths = tabulate<Weight>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return weighted ? before[graph.end(vertex)] - before[graph.begin(vertex)]
                    : graph.degree(vertex);
  });

  const std::span<Weight> strengths = level.strengths;
  const Buffer<SelfLoop> resident_loops = upload(context, self_loops);
  const std::span<const SelfLoop> loops = resident_loops;
  for_each(context, self_loops.size(), [=] WEFT_DEVICE(std::size_t index) {
    strengths[loops[index].vertex] += 2 * round_weight(loops[index].weight * scale);
  });
  level.total_strength = sum<Weight>(context, graph.vertex_count,
                                     [=] WEFT_DEVICE(Vertex vertex) { return strengths[vertex]; });
  return level;
}

LevelGraph copy_level(Context& from, const LevelGraph& level, Context& to) {
  const GraphView shape = level.shape;
  LevelGraph copy;
  copy.arcs = {upload(to, download(from, shape.offsets, shape.vertex_count + std::size_t{1})),
               upload(to, download(from, shape.targets, shape.arc_count)),
               upload(to, download(from, level.arcs.weights))};
  copy.shape = {shape.vertex_count, shape.arc_count, copy.arcs.offsets.data(),
                copy.arcs.targets.data()};
  copy.strengths = upload(to, download(from, level.strengths));
  copy.total_strength = level.total_strength;
  return copy;
}

Buffer<Weight> part_strengths(Context& context, LevelView graph, const Vertex* part_of,
                              Vertex part_count) {
  auto totals = zeros<Weight>(context, part_count);
  add_to_bins(
      context, graph.shape.vertex_count, totals,
      [=] WEFT_DEVICE(Vertex vertex) { return part_of[vertex]; },
      [=] WEFT_DEVICE(Vertex vertex) { return graph.strengths[vertex]; });
  return totals;
}

LevelGraph coarsen(Context& context, const LevelGraph& graph, const Partition& partition) {
  LevelGraph coarse;
  coarse.arcs = merge_arcs(context, graph.view(), partition);
  coarse.shape = {partition.part_count, coarse.arcs.targets.size(), coarse.arcs.offsets.data(),
                  coarse.arcs.targets.data()};
  coarse.total_strength = graph.total_strength;
  coarse.strengths =
      part_strengths(context, graph.view(), partition.part_of.data(), partition.part_count);
  return coarse;
}

}  // namespace weft::WEFT_BACKEND
