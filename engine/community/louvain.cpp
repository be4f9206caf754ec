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
  return level.shape.arc_count + level.shape.vertex_count <= kMostSmallSize;
}

SmallGraph bring_to_host(Context& context, const LevelGraph& level) {
  return {download(context, level.arcs.offsets), download(context, level.arcs.targets),
          download(context, level.arcs.weights), download(context, level.strengths)};
}

Partition upload_level(Context& context, const SmallLevel& level) {
  return {upload(context, level.part_of), level.part_count};
}

struct Ascent {
  /// Each is of the parts of the one before. The last may come from the host, and stand for several
  /// levels.
  std::vector<Partition> steps;
  std::vector<double> modularities;    ///< Of the steps that the back end took.
  SmallGraph small_graph;              ///< What the host started from,
  SmallCommunities small_communities;  ///< and what it found.

  double modularity() const {
    return steps.size() > modularities.size() ? small_communities.level.modularity
                                              : modularities.back();
  }
};

Ascent climb(const CommunitySearch& search, double modularity) {
  Context& context = search.context;
  const double resolution = search.options.resolution;
  Ascent ascent;
  LevelGraph coarse;
  for (const LevelGraph* level = &search.finest; level->shape.arc_count != 0; level = &coarse) {
    Partition communities = search.move_and_part(*level, {}, ascent.steps.size());
    if (communities.part_count == level->shape.vertex_count) break;
    coarse = coarsen(context, *level, communities);
    const double raised = level_modularity(context, coarse, resolution);
    if (raised < std::exchange(modularity, raised) + kLeastLevelGain) break;
    if (search.observer != nullptr) search.observer->merged(download(context, communities.part_of));
    ascent.steps.push_back(std::move(communities));
    ascent.modularities.push_back(raised);
    if (!is_small(coarse)) continue;
    ascent.small_graph = bring_to_host(context, coarse);
    ascent.small_communities =
        find_small_communities(ascent.small_graph, resolution, search.seed, search.observer);
    ascent.steps.push_back(upload_level(context, ascent.small_communities.level));
    break;
  }
  return ascent;
}

void add_small_levels(const CommunitySearch& search, const SmallGraph& graph,
                      const std::vector<Vertex>& goal, std::vector<Vertex> groups,
                      Hierarchy& hierarchy) {
  for (const SmallLevel& found :
       climb_to(graph, goal, std::move(groups), search.options.resolution, search.seed)) {
    add_level(search.context, hierarchy, upload_level(search.context, found), found.modularity);
  }
}

Hierarchy keep_as_found(const CommunitySearch& search, Ascent ascent) {
  Hierarchy hierarchy;
  for (std::size_t depth = 0; depth < ascent.modularities.size(); ++depth) {
    add_level(search.context, hierarchy, std::move(ascent.steps[depth]),
              ascent.modularities[depth]);
  }
  if (ascent.steps.size() > ascent.modularities.size()) {
    add_small_levels(search, ascent.small_graph, ascent.small_communities.level.part_of,
                     std::move(ascent.small_communities.groups), hierarchy);
  }
  return hierarchy;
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
/// in one community. Returns each vertex's group, or nothing if the moves gain less than building
/// the levels again is worth.
Buffer<Vertex> regroup(const CommunitySearch& search, const Ascent& ascent) {
  constexpr double kLeastShareOfModularity = 1e-3;
  constexpr Offset kMostArcsAlwaysRebuilt = 1 << 18;
  constexpr Offset kMostArcsSweptTwice = 1 << 20;
  Context& context = search.context;
  const GraphView graph = search.finest.shape;
  const std::vector<Partition>& steps = ascent.steps;
  const Buffer<Vertex> communities = final_communities(context, steps, 0);
  double gained = 0;
  MoveTask task = search.task(search.finest, mix(search.seed));
  task.most_sweeps = graph.arc_count <= kMostArcsSweptTwice ? 2 : 1;
  // Sparse levels shrink slowly, so building them is much of all the work.
  if (graph.arc_count > kMostArcsAlwaysRebuilt && !is_dense(graph))
    task.least_gain = kLeastShareOfModularity * ascent.modularity();
  task.gained = &gained;
  if (search.observer != nullptr) search.observer->unfolded(download(context, communities));
  const Buffer<Vertex> moved = search.move(task, clone(context, communities));
  if (gained < task.least_gain) return {};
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
    add_small_levels(search, bring_to_host(context, coarse), goal, {}, hierarchy);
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
  CommunityObserver* const observer = std::exchange(search.observer, nullptr);
  Hierarchy best;
  std::uint64_t best_seed = search.seed;
  bool best_is_refined = false;
  for (Offset tried = 0; tried < tries; ++tried, search.seed = mix(search.seed + kGoldenGamma)) {
    Ascent ascent = climb(search, modularity);
    if (ascent.steps.empty()) continue;
    search.context.progress().begin_phase("Refining", refining, end);
    Buffer<Vertex> groups = regroup(search, ascent);
    const bool refined = !groups.empty();
    Hierarchy found = refined ? rebuild(search, ascent.steps, std::move(groups))
                              : keep_as_found(search, std::move(ascent));
    if (best.empty() || found.back().modularity > best.back().modularity + kLeastLevelGain) {
      best = std::move(found);
      best_seed = search.seed;
      best_is_refined = refined;
    }
  }
  if (observer == nullptr || best.empty()) return best;
  // Which try wins is known only afterwards, and its seed repeats it.
  search.observer = observer;
  search.seed = best_seed;
  const Ascent ascent = climb(search, modularity);
  if (best_is_refined) regroup(search, ascent);
  return best;
}

}  // namespace weft::WEFT_BACKEND
