#include "engine/community/ascent.h"

#include <utility>

#include "engine/community/modularity.h"

namespace weft::WEFT_BACKEND {
namespace {

Offset size_of(const LevelGraph& level) { return level.shape.arc_count + level.shape.vertex_count; }

/// `modularity` is the level's own.
Partition find_parts(const CommunitySearch& search, const LevelGraph& level, std::size_t depth,
                     double modularity) {
  // Below this, nearly every vertex of a dense graph has a neighbour that moves.
  constexpr double kFormless = 0.1;
  Context& context = search.context;
  MoveTask task = search.begin_level(level, depth);
  // What the levels leave undone, the refinement makes up for. It cannot part two large groups that
  // joined a third at once, as is common on a dense level, so a cheap one is left to settle.
  const bool is_cheap = level.shape.arc_count <= search.finest.shape.arc_count / 8;
  if (!is_cheap || !is_dense(level.shape)) task.least_share_of_gain = 0.1;
  if (depth == 0 && is_large_and_sparse(level.shape)) task.least_share_of_gain = 0.2;
  if (is_dense(level.shape)) task.awake_until_gain = kFormless - modularity;
  const Buffer<Vertex> communities = search.move(task, {});
  if (is_large_and_sparse(search.finest.shape))
    return connected_components(context, level.shape, communities.data());
  return number_parts(context, named_by_members(context, communities, level.shape.vertex_count));
}

/// The coarsest levels stay, as many as add up to a third of the finest.
void keep(const CommunitySearch& search, LevelGraph level, std::deque<LevelGraph>& kept) {
  kept.push_back(std::move(level));
  Offset total = 0;
  for (const LevelGraph& each : kept) total += size_of(each);
  for (; total > size_of(search.finest) / 3; kept.pop_front()) total -= size_of(kept.front());
}

}  // namespace

bool is_small(const Ascent& ascent, const LevelGraph& level) {
  // The host climbs again after kept levels are refined, so it is then given less.
  return size_of(level) <= kMostSmallSize / (ascent.kept_levels.empty() ? 1 : 4);
}

Ascent climb(const CommunitySearch& search, double modularity) {
  Context& context = search.context;
  const double resolution = search.options.resolution;
  const bool keeps_levels = is_large_and_sparse(search.finest.shape);
  Ascent ascent;
  LevelGraph coarse;
  for (const LevelGraph* level = &search.finest; level->shape.arc_count != 0; level = &coarse) {
    Partition communities = find_parts(search, *level, ascent.steps.size(), modularity);
    if (communities.part_count == level->shape.vertex_count) break;
    LevelGraph finer = std::exchange(coarse, coarsen(context, *level, communities));
    const double raised = level_modularity(context, coarse, resolution);
    if (raised < std::exchange(modularity, raised) + kLeastLevelGain) break;
    if (search.observer != nullptr) search.observer->merged(download(context, communities.part_of));
    if (keeps_levels && level != &search.finest) keep(search, std::move(finer), ascent.kept_levels);
    ascent.steps.push_back(std::move(communities));
    ascent.modularities.push_back(raised);
    ascent.arcs_left.push_back(coarse.shape.arc_count);
    if (!is_small(ascent, coarse)) continue;
    ascent.small_graph = bring_to_host(context, coarse);
    // Refining the kept levels undoes most of what sets one try apart from another.
    const std::size_t most_tries = ascent.kept_levels.empty() ? 4 : 1;
    ascent.small_communities = find_small_communities(ascent.small_graph, resolution, most_tries,
                                                      search.seed, search.observer);
    ascent.steps.push_back(upload_level(context, ascent.small_communities.level));
    break;
  }
  return ascent;
}

SmallGraph bring_to_host(Context& context, const LevelGraph& level) {
  return {download(context, level.arcs.offsets), download(context, level.arcs.targets),
          download(context, level.arcs.weights), download(context, level.strengths)};
}

Partition upload_level(Context& context, const SmallLevel& level) {
  return {upload(context, level.part_of), level.part_count};
}

}  // namespace weft::WEFT_BACKEND
