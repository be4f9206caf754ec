// Modularity (Newman and Girvan 2004) is the share of the weight that lies within communities,
// less resolution times the share expected by chance.

#include "engine/community/modularity.h"

namespace weft::WEFT_BACKEND {
namespace {

template <class T>
double modularity_from(Context& context, const Buffer<T>& totals, double total, double between,
                       double resolution) {
  if (total == 0) return 0;
  const std::span<const T> strengths = totals;
  const auto expected = sum<double>(context, totals.size(), [=] WEFT_DEVICE(Vertex part) {
    return (strengths[part] / total) * (strengths[part] / total);
  });
  return 1 - between / total - resolution * expected;
}

}  // namespace

double level_modularity(Context& context, const LevelGraph& level, double resolution) {
  const LevelView graph = level.view();
  const auto between = sum<Weight>(context, graph.shape.arc_count,
                                   [=] WEFT_DEVICE(Offset arc) { return graph.weight(arc); });
  return modularity_from(context, level.strengths, level.total_strength, between, resolution);
}

double exact_modularity(Context& context, GraphView graph, const Partition& partition,
                        const CommunityOptions& options) {
  const std::span<const Vertex> part_of = partition.part_of;
  Buffer<double> strengths(context, graph.vertex_count);
  Buffer<double> crossings(context, graph.vertex_count);
  const std::span<double> strength_of = strengths;
  const std::span<double> crossing_of = crossings;
  for_each_team(context, graph.vertex_count, [=] WEFT_DEVICE(Team team, Vertex vertex) {
    double strength = 0;
    double crossing = 0;
    for (Offset arc = graph.begin(vertex) + team.lane(); arc < graph.end(vertex);
         arc += Team::kSize) {
      strength += graph.weight(arc);
      if (part_of[graph.targets[arc]] != part_of[vertex]) crossing += graph.weight(arc);
    }
    strength = team.sum(strength);
    crossing = team.sum(crossing);
    if (team.lane() != 0) return;
    strength_of[vertex] = strength;
    crossing_of[vertex] = crossing;
  });
  const Buffer<SelfLoop> self_loops = upload(context, options.self_loops);
  const std::span<const SelfLoop> loops = self_loops;
  for_each(context, self_loops.size(), [=] WEFT_DEVICE(std::size_t index) {
    strength_of[loops[index].vertex] += 2 * loops[index].weight;
  });

  auto totals = zeros<double>(context, partition.part_count);
  const auto own_strength = [=] WEFT_DEVICE(Vertex vertex) { return strength_of[vertex]; };
  add_to_bins(
      context, graph.vertex_count, totals,
      [=] WEFT_DEVICE(Vertex vertex) { return part_of[vertex]; }, own_strength);
  const auto between = sum<double>(context, graph.vertex_count,
                                   [=] WEFT_DEVICE(Vertex vertex) { return crossing_of[vertex]; });
  return modularity_from(context, totals, sum<double>(context, graph.vertex_count, own_strength),
                         between, options.resolution);
}

}  // namespace weft::WEFT_BACKEND
