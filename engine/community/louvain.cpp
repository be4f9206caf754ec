// Louvain contracts the communities. A vertex that joined the wrong group early is then stuck with
// it, so at the end the single vertices move once more, and the levels are rebuilt around them.

#include <cmath>
#include <utility>

#include "engine/community/modularity.h"
#include "engine/community/search.h"
#include "engine/community/small_levels.h"
#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {
namespace {

/// Whether one thread climbs from this level sooner than a back end does.
bool is_small(const LevelGraph& level) {
  return level.shape.arc_count + level.shape.vertex_count <= 1 << 16;
}

SmallGraph bring_to_host(Context& context, const LevelGraph& level) {
  return {download(context, level.arcs.offsets), download(context, level.arcs.targets),
          download(context, level.arcs.weights), download(context, level.strengths)};
}

Partition upload_level(Context& context, const SmallLevel& level) {
  return {upload(context, level.part_of), level.part_count};
}

/// Each partition is of the parts of the one before. The last may come from the host, and stand for
/// several levels.
std::vector<Partition> climb(const CommunitySearch& search, double modularity) {
  Context& context = search.context;
  const double resolution = search.options.resolution;
  std::vector<Partition> steps;
  LevelGraph coarse;
  for (const LevelGraph* level = &search.finest; level->shape.arc_count != 0; level = &coarse) {
    Partition communities = search.move_and_part(*level, {}, steps.size());
    if (communities.part_count == level->shape.vertex_count) break;
    coarse = coarsen(context, *level, communities);
    const double raised = level_modularity(context, coarse, resolution);
    if (raised < std::exchange(modularity, raised) + kLeastLevelGain) break;
    if (search.observer != nullptr) search.observer->merged(download(context, communities.part_of));
    steps.push_back(std::move(communities));
    if (!is_small(coarse)) continue;
    steps.push_back(
        upload_level(context, find_small_communities(bring_to_host(context, coarse), resolution,
                                                     search.seed, search.observer)));
    break;
  }
  return steps;
}

/// Each vertex's community in the end, for the vertices that step `depth` starts from.
Buffer<Vertex> final_communities(Context& context, const std::vector<Partition>& steps,
                                 std::size_t depth) {
  Buffer<Vertex> communities = sequence<Vertex>(context, steps.back().part_count);
  for (std::size_t step = steps.size(); step-- > depth;) {
    communities = compose(context, steps[step].part_of, communities);
  }
  return communities;
}

/// A vertex that changes community joins the group of a neighbour there, so each group still lies
/// in one community. Returns each vertex's group.
Buffer<Vertex> regroup(const CommunitySearch& search, const std::vector<Partition>& steps) {
  Context& context = search.context;
  const GraphView graph = search.finest.shape;
  const Buffer<Vertex> communities = final_communities(context, steps, 0);
  MoveTask task = search.task(search.finest, mix(search.seed));
  task.most_sweeps = 2;
  if (search.observer != nullptr) search.observer->unfolded(download(context, communities));
  const Buffer<Vertex> moved = search.move(task, clone(context, communities));
  const Vertex* const group_of = steps[0].part_of.data();
  const Vertex* const before = communities.data();
  const Vertex* const after = moved.data();
  return tabulate<Vertex>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    if (after[vertex] == before[vertex]) return group_of[vertex];
    for (Offset arc = graph.begin(vertex); arc < graph.end(vertex); ++arc) {
      const Vertex other = graph.targets[arc];
      if (before[other] == after[vertex] && after[other] == after[vertex]) return group_of[other];
    }
    return group_of[vertex];
  });
}

/// The same groups, each named after its first vertex. The labels are below `count`.
Buffer<Vertex> named_by_members(Context& context, const Buffer<Vertex>& labels, Vertex count) {
  auto firsts = filled(context, count, kNoVertex);
  Vertex* const first_with = firsts.data();
  const Vertex* const label_of = labels.data();
  for_each(context, labels.size(), [=] WEFT_DEVICE(Vertex vertex) {
    Vertex* const first = first_with + label_of[vertex];
    if (vertex < atomic_load(first)) atomic_min(first, vertex);
  });
  return compose(context, labels, firsts);
}

/// Takes the steps again, from the regrouped vertices. A part that lost a vertex may fall in
/// pieces.
Hierarchy rebuild(const CommunitySearch& search, const std::vector<Partition>& steps,
                  Buffer<Vertex> old_parts) {
  Context& context = search.context;
  const double resolution = search.options.resolution;
  Hierarchy hierarchy;
  LevelGraph coarse;
  const LevelGraph* level = &search.finest;
  for (std::size_t depth = 0; depth < steps.size(); ++depth, level = &coarse) {
    if (depth != 0) old_parts = compose(context, old_parts, steps[depth].part_of);
    Partition parts =
        connected_components(context, level->shape,
                             named_by_members(context, old_parts, steps[depth].part_count).data());
    old_parts = labels_of_groups(context, parts, old_parts);
    coarse = coarsen(context, *level, parts);
    const double modularity = level_modularity(context, coarse, resolution);
    if (depth == 0 || parts.part_count != parts.part_of.size())
      add_level(context, hierarchy, std::move(parts), modularity);
    if (!is_small(coarse)) continue;
    const Buffer<Vertex> communities =
        compose(context, old_parts, final_communities(context, steps, depth + 1));
    const std::vector<Vertex> goal =
        download(context, named_by_members(context, communities, steps.back().part_count));
    for (const SmallLevel& found :
         climb_to(bring_to_host(context, coarse), goal, resolution, search.seed)) {
      add_level(context, hierarchy, upload_level(context, found), found.modularity);
    }
    break;
  }
  return hierarchy;
}

}  // namespace

Hierarchy search_as_louvain(CommunitySearch search, double modularity) {
  // The result varies most on small graphs, where trying again costs next to nothing.
  constexpr Offset kArcsInAllTries = 1 << 17;
  const GraphView graph = search.finest.shape;
  const Offset tries =
      std::clamp<Offset>(kArcsInAllTries / (graph.arc_count + graph.vertex_count), 1, 4);
  const double end = search.to;
  const double refining = search.to = std::lerp(search.from, end, 0.6);
  const auto attempt = [&]() -> Hierarchy {
    const std::vector<Partition> steps = climb(search, modularity);
    if (steps.empty()) return {};
    search.context.progress().begin_phase("Refining", refining, end);
    return rebuild(search, steps, regroup(search, steps));
  };
  CommunityObserver* const observer = std::exchange(search.observer, nullptr);
  Hierarchy best;
  std::uint64_t best_seed = search.seed;
  for (Offset tried = 0; tried < tries; ++tried, search.seed = mix(search.seed + kGoldenGamma)) {
    Hierarchy found = attempt();
    if (found.empty()) continue;
    if (best.empty() || found.back().modularity > best.back().modularity + kLeastLevelGain) {
      best = std::move(found);
      best_seed = search.seed;
    }
  }
  if (observer == nullptr || best.empty()) return best;
  // Which try wins is known only afterwards, and its seed repeats it.
  search.observer = observer;
  search.seed = best_seed;
  return attempt();
}

}  // namespace weft::WEFT_BACKEND
