// Louvain contracts the communities. A vertex that joined the wrong group early is then stuck with
// it, so at the end the vertices of some levels move once more, and the levels above are rebuilt.

#include <cmath>
#include <utility>

#include "engine/community/ascent.h"
#include "engine/community/modularity.h"
#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {
namespace {

void add_small_levels(const CommunitySearch& search, const SmallGraph& graph,
                      const std::vector<Vertex>& goal, std::vector<Vertex> groups,
                      Hierarchy& hierarchy) {
  for (const SmallLevel& found :
       climb_to(graph, goal, std::move(groups), search.options.resolution, search.seed)) {
    add_level(search.context, hierarchy, upload_level(search.context, found), found.modularity);
  }
}

Hierarchy take_first_steps(Context& context, Ascent& ascent, std::size_t count) {
  Hierarchy hierarchy;
  for (std::size_t depth = 0; depth < count; ++depth)
    add_level(context, hierarchy, std::move(ascent.steps[depth]), ascent.modularities[depth]);
  return hierarchy;
}

Hierarchy keep_as_found(const CommunitySearch& search, Ascent ascent) {
  Hierarchy hierarchy = take_first_steps(search.context, ascent, ascent.modularities.size());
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

/// Moves the vertices that step `depth` starts from. One that changes community joins the group of
/// a neighbour there, so each group still lies in one community. Returns false, and changes
/// nothing, if the moves gain less than the task asks.
bool regroup(const CommunitySearch& search, MoveTask task, std::vector<Partition>& steps,
             std::size_t depth) {
  Context& context = search.context;
  const GraphView graph = task.graph.shape;
  const Buffer<Vertex> communities = final_communities(context, steps, depth);
  double gained = 0;
  task.gained = &gained;
  if (search.observer != nullptr) search.observer->unfolded(download(context, communities));
  const Buffer<Vertex> moved = search.move(task, clone(context, communities));
  if (gained < task.least_gain) return false;
  const std::span<const Vertex> group_of = steps[depth].part_of;
  const std::span<const Vertex> before = communities;
  const std::span<const Vertex> after = moved;
  steps[depth].part_of =
      tabulate<Vertex>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
        if (after[vertex] == before[vertex]) return group_of[vertex];
        Vertex partner = kNoVertex;
        for (const Vertex other : graph.neighbours(vertex)) {
          if (before[other] != after[vertex] || after[other] != after[vertex]) continue;
          partner = std::min(partner, other);
          // A coarser level's lists are in an order that differs between back ends.
          if (depth == 0) break;
        }
        return group_of[partner != kNoVertex ? partner : vertex];
      });
  return true;
}

void refine_kept_levels(const CommunitySearch& search, Ascent& ascent) {
  for (std::size_t index = ascent.kept_levels.size(); index-- > 0;) {
    MoveTask task = search.task(ascent.kept_levels[index], mix(search.seed));
    task.most_sweeps = 3;
    regroup(search, task, ascent.steps, ascent.first_kept_depth() + index);
  }
}

/// Returns false if that gains less than building all the levels again is worth.
bool refine_finest(const CommunitySearch& search, Ascent& ascent) {
  constexpr double kLeastShareOfModularity = 1e-3;
  // On roads, grids and the like, the moves gain at most 1.5% of what the modularity lacks of 1.
  // From here up they would be dropped.
  constexpr double kHardToRaise = 0.95;
  constexpr Offset kMostArcsSweptTwice = 1 << 20;
  const GraphView graph = search.finest.shape;
  MoveTask task = search.task(search.finest, mix(search.seed));
  task.most_sweeps = graph.arc_count <= kMostArcsSweptTwice ? 2 : 1;
  if (is_large_and_sparse(graph)) {
    if (ascent.modularity() > kHardToRaise) return false;
    task.least_gain = kLeastShareOfModularity * ascent.modularity();
  }
  return regroup(search, task, ascent.steps, 0);
}

/// Whether the step of this depth shrank the graph too little to repay contracting it again.
bool is_better_passed(const Ascent& ascent, std::size_t depth, const LevelGraph& level) {
  return depth + 1 < ascent.arcs_left.size() && is_dense(level.shape) &&
         ascent.arcs_left[depth] > level.shape.arc_count / 4;
}

/// Takes the steps again, from the finest level or else the first that was kept. A part that lost a
/// vertex may fall in pieces.
Hierarchy rebuild(const CommunitySearch& search, Ascent ascent, bool from_finest) {
  Context& context = search.context;
  const double resolution = search.options.resolution;
  const std::vector<Partition>& steps = ascent.steps;
  const std::size_t first = from_finest ? 0 : ascent.first_kept_depth();
  Hierarchy hierarchy = take_first_steps(context, ascent, first);
  ascent.kept_levels.resize(from_finest ? 0 : 1);
  const LevelGraph* level = from_finest ? &search.finest : &ascent.kept_levels.front();
  LevelGraph coarse;
  Buffer<Vertex> old_parts = std::move(ascent.steps[first].part_of);
  Partition passed;  // the last step, if the level was not contracted by it
  for (std::size_t depth = first; depth < steps.size(); ++depth) {
    if (depth != first) old_parts = compose(context, old_parts, steps[depth].part_of);
    Partition parts =
        connected_components(context, level->shape,
                             named_by_members(context, old_parts, steps[depth].part_count).data());
    const bool passes = is_better_passed(ascent, depth, *level);
    if (!passes) {
      old_parts = labels_of_groups(context, parts, old_parts);
      coarse = coarsen(context, *level, parts);
      level = &coarse;
    }
    const double modularity = passes ? level_modularity(context, *level, parts, resolution)
                                     : level_modularity(context, coarse, resolution);
    const Partition finer = std::exchange(passed, {});
    if (passes) passed = {clone(context, parts.part_of), parts.part_count};
    if (!finer.part_of.empty()) parts.part_of = labels_of_groups(context, finer, parts.part_of);
    if (depth == 0 || parts.part_count != parts.part_of.size())
      add_level(context, hierarchy, std::move(parts), modularity);
    if (passes || !is_small(ascent, coarse)) continue;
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
    refine_kept_levels(search, ascent);
    const bool refined = refine_finest(search, ascent);
    Hierarchy found = refined || !ascent.kept_levels.empty()
                          ? rebuild(search, std::move(ascent), refined)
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
  Ascent ascent = climb(search, modularity);
  refine_kept_levels(search, ascent);
  if (best_is_refined) refine_finest(search, ascent);
  return best;
}

}  // namespace weft::WEFT_BACKEND
