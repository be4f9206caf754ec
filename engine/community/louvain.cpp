// Louvain moves the vertices, contracts each community to a vertex, and repeats. A vertex that
// joined the wrong group early would be stuck with it, so on the way back down the vertices move
// once more (Rotta and Noack 2011).

#include <deque>
#include <utility>

#include "engine/community/modularity.h"
#include "engine/community/search.h"
#include "engine/core/hash.h"

namespace weft {

/// From some level up, each partition is of the parts of the one before.
using Steps = std::deque<Partition>;

namespace cpu {
// For the small levels, whichever back end has the large ones.
Steps climb_a_few_times(CommunitySearch search, const LevelGraph& level, double modularity);
Hierarchy rebuild(const CommunitySearch& search, const LevelGraph& level, Steps steps);
}  // namespace cpu

namespace WEFT_BACKEND {
namespace {

Steps copy_steps(Context& from, const Steps& steps, Context& to) {
  Steps copies;
  for (const Partition& step : steps)
    copies.push_back({upload(to, download(from, step.part_of)), step.part_count});
  return copies;
}

/// A small level on one thread, which is done before a launch or a barrier would be. With an empty
/// `span`, it reports nothing.
struct OnOneThread {
  OnOneThread(const CommunitySearch& outer, const LevelGraph& original, Span span)
      : host(create_host_context(1)),
        level(copy_level(outer.context, original, *host)),
        options{outer.options.method, outer.options.resolution},
        search{*host, options, outer.seed, outer.phase, span, outer.observer} {
    if (span.from != span.to) host->report_with(outer.context);
  }

  std::shared_ptr<Context> host;
  LevelGraph level;
  CommunityOptions options;
  CommunitySearch search;
};

/// The same groups, each named after its first vertex. The labels are below `count`.
Buffer<Vertex> named_by_members(Context& context, const Buffer<Vertex>& labels, Vertex count) {
  auto firsts = filled(context, count, kNoVertex);
  Vertex* const first_with = firsts.data();
  const std::span<const Vertex> label_of = labels;
  for_each(context, labels.size(), [=] WEFT_DEVICE(Vertex vertex) {
    Vertex* const first = first_with + label_of[vertex];
    if (vertex < atomic_load(first)) atomic_min(first, vertex);
  });
  return compose(context, labels, firsts);
}

Buffer<Vertex> final_communities(Context& context, const Steps& steps) {
  Buffer<Vertex> communities = sequence<Vertex>(context, steps.back().part_count);
  for (std::size_t step = steps.size(); step-- > 0;)
    communities = compose(context, steps[step].part_of, communities);
  return communities;
}

/// A vertex that changes community joins the group of a neighbour there, so each group still lies
/// in one community.
void refine(const CommunitySearch& search, const LevelGraph& level, Steps& steps) {
  Context& context = search.context;
  const GraphView graph = level.shape;
  const Buffer<Vertex> communities = final_communities(context, steps);
  if (search.observer != nullptr) search.observer->unfolded(download(context, communities));
  MoveTask task = search.task(level, mix(search.seed));
  task.most_sweeps = is_small(graph) ? 8 : 3;
  if (!is_small(graph)) task.least_gain = 2e-4;
  const Buffer<Vertex> moved = move_vertices(search, task, clone(context, communities));
  const std::span<const Vertex> group_of = steps[0].part_of;
  const std::span<const Vertex> before = communities;
  const std::span<const Vertex> after = moved;
  // A coarser level's lists are in an order that differs between back ends.
  const bool is_in_order = level.is_first;
  steps[0].part_of = tabulate<Vertex>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    if (after[vertex] == before[vertex]) return group_of[vertex];
    Vertex partner = kNoVertex;
    for (const Vertex other : graph.neighbours(vertex)) {
      if (before[other] != after[vertex] || after[other] != after[vertex]) continue;
      partner = std::min(partner, other);
      if (is_in_order) break;
    }
    return group_of[partner != kNoVertex ? partner : vertex];
  });
}

Partition find_groups(const CommunitySearch& search, const LevelGraph& level, std::size_t depth,
                      bool is_cheap, double modularity) {
  // Below this, nearly every vertex of a dense graph has a neighbour that moves.
  constexpr double kFormless = 0.1;
  MoveTask task = begin_level(search, level, depth);
  // What a level leaves undone, refining makes up for. It cannot part two large groups that joined
  // a third at once, as is common on a dense level, so a cheap one is left to settle.
  if (!is_small(level.shape) && !(is_cheap && is_dense(level.shape)))
    task.least_share_of_gain = is_dense(level.shape) ? 0.1 : 0.2;
  if (is_dense(level.shape)) task.awake_until_gain = kFormless - modularity;
  return number_parts(
      search.context,
      named_by_members(search.context, move_vertices(search, task, {}), level.shape.vertex_count));
}

/// Refining can strand a vertex whose neighbours have all left. So the communities of `last`, which
/// are the vertices of `level`, get one more chance to join.
void join_stranded(const CommunitySearch& search, const LevelGraph& level, CommunityLevel& last) {
  if (level.shape.arc_count == 0) return;
  Context& context = search.context;
  MoveTask task = search.task(level, mix(search.seed));
  task.observer = nullptr;
  const Vertex count = level.shape.vertex_count;
  const Partition joined = connected_components(
      context, level.shape,
      named_by_members(context, move_vertices(search, task, {}), count).data());
  if (joined.part_count == count) return;
  const double raised =
      level_modularity(context, coarsen(context, level, joined), search.options.resolution);
  if (raised < last.modularity + kLeastLevelGain) return;
  last = {{compose(context, last.partition.part_of, joined.part_of), joined.part_count}, raised};
}

/// `modularity` is that of the level's vertices. There are no steps if nothing raises it.
Steps climb(const CommunitySearch& search, const LevelGraph& finest, double modularity) {
  Context& context = search.context;
  const Offset size = size_of(finest.shape);
  Steps steps;
  std::deque<LevelGraph> levels;  // what each step contracts to
  for (const LevelGraph* level = &finest; level->shape.arc_count != 0; level = &levels.back()) {
    if (is_small(level->shape) && !is_small(finest.shape)) break;
    Partition groups =
        find_groups(search, *level, steps.size(), size_of(level->shape) <= size / 8, modularity);
    if (groups.part_count == level->shape.vertex_count) break;
    LevelGraph coarse = coarsen(context, *level, groups);
    const double raised = level_modularity(context, coarse, search.options.resolution);
    if (raised < modularity + kLeastLevelGain) break;
    modularity = raised;
    if (search.observer != nullptr) search.observer->merged(download(context, groups.part_of));
    steps.push_back(std::move(groups));
    levels.push_back(std::move(coarse));
  }

  Steps above;
  if (!levels.empty() && is_small(levels.back().shape) && !is_small(finest.shape)) {
    const OnOneThread small(search, levels.back(), {0, 0});
    above = copy_steps(*small.host, cpu::climb_a_few_times(small.search, small.level, modularity),
                       context);
  }
  for (; !steps.empty(); steps.pop_back()) {
    levels.pop_back();
    above.push_front(std::move(steps.back()));
    if (above.size() > 1) refine(search, levels.empty() ? finest : levels.back(), above);
  }
  return above;
}

}  // namespace

/// The result varies most on small graphs, where trying again costs next to nothing.
Steps climb_a_few_times(CommunitySearch search, const LevelGraph& level, double modularity) {
  const Offset tries = std::clamp<Offset>(kMostSmallSize / size_of(level.shape), 1, 4);
  if (tries == 1) return climb(search, level, modularity);
  CommunityObserver* const observer = std::exchange(search.observer, nullptr);
  Steps best;
  double highest = modularity;
  std::uint64_t best_seed = search.seed;
  for (Offset tried = 0; tried < tries; ++tried, search.seed = mix(search.seed + kGoldenGamma)) {
    Steps steps = climb(search, level, modularity);
    if (steps.empty()) continue;
    // Refining may have emptied a community.
    const Partition found = number_parts(
        search.context, named_by_members(search.context, final_communities(search.context, steps),
                                         steps.back().part_count));
    const double reached = level_modularity(search.context, coarsen(search.context, level, found),
                                            search.options.resolution);
    if (reached < highest + kLeastLevelGain) continue;
    std::tie(best, highest, best_seed) = std::tuple(std::move(steps), reached, search.seed);
  }
  if (observer == nullptr || best.empty()) return best;
  // Which try wins is known only afterwards, and its seed repeats it.
  search.observer = observer;
  search.seed = best_seed;
  return climb(search, level, modularity);
}

/// Takes the steps again. A part that lost a vertex in refining may fall in pieces.
Hierarchy rebuild(const CommunitySearch& search, const LevelGraph& finest, Steps steps) {
  Context& context = search.context;
  Hierarchy hierarchy;
  LevelGraph coarse;
  for (const LevelGraph* level = &finest; !steps.empty(); level = &coarse) {
    if (is_small(level->shape) && !is_small(finest.shape)) {
      const OnOneThread small(search, *level, {0, 0});
      Hierarchy rest =
          cpu::rebuild(small.search, small.level, copy_steps(context, steps, *small.host));
      const Buffer<Vertex> below = clone(context, hierarchy.back().partition.part_of);
      for (auto& [partition, modularity] : rest) {
        const Buffer<Vertex> above = upload(context, download(*small.host, partition.part_of));
        hierarchy.push_back({{compose(context, below, above), partition.part_count}, modularity});
      }
      return hierarchy;
    }
    const Partition old = std::move(steps.front());
    steps.pop_front();
    Partition parts = connected_components(
        context, level->shape, named_by_members(context, old.part_of, old.part_count).data());
    if (!steps.empty()) {
      steps[0].part_of =
          compose(context, labels_of_groups(context, parts, old.part_of), steps[0].part_of);
    }
    coarse = coarsen(context, *level, parts);
    if (parts.part_count == parts.part_of.size() && (!hierarchy.empty() || is_small(finest.shape)))
      continue;
    add_level(context, hierarchy, std::move(parts),
              level_modularity(context, coarse, search.options.resolution));
  }
  if (!hierarchy.empty()) join_stranded(search, coarse, hierarchy.back());
  return hierarchy;
}

Hierarchy search_as_louvain(const CommunitySearch& search, const LevelGraph& finest,
                            double modularity) {
  if (is_small(finest.shape)) {
    const OnOneThread small(search, finest, search.span);
    Hierarchy hierarchy = cpu::rebuild(
        small.search, small.level, cpu::climb_a_few_times(small.search, small.level, modularity));
    for (CommunityLevel& level : hierarchy)
      level.partition.part_of =
          upload(search.context, download(*small.host, level.partition.part_of));
    return hierarchy;
  }
  CommunitySearch climbing = search;
  climbing.span = search.span.part(0, 0.7);
  Steps steps = climb(climbing, finest, modularity);
  search.context.progress().begin_phase("Numbering the levels", climbing.span.to, search.span.to);
  return rebuild(search, finest, std::move(steps));
}

}  // namespace WEFT_BACKEND
}  // namespace weft
