// Leiden contracts tight groups within the communities, which can then still change sides, and
// starts again from its own result for as long as that helps.

#include <cmath>

#include "engine/community/modularity.h"
#include "engine/community/rounds.h"
#include "engine/community/search.h"
#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr double kLeastPassGain = 1e-4;
/// Each pass draws other groups, so one that gains nothing does not show that the next will not.
constexpr unsigned kMostIdlePasses = 2;
constexpr unsigned kMostPasses = 32;
/// From this level on Leiden contracts whole communities, so that a pass is sure to end soon.
constexpr std::size_t kMostRefinedLevels = 24;
/// The second is for the vertices that had to wait in the first.
constexpr unsigned kSweeps = 2;

/// choose_moves() passes over arcs of no weight, which hides the other communities from it.
Buffer<Weight> weights_within(Context& context, LevelView graph, const Vertex* community_of) {
  const GraphView shape = graph.shape;
  Buffer<Weight> weights(context, shape.arc_count);
  const std::span<Weight> weight_at = weights;
  for_each_in_segments(context, shape.offsets, shape.vertex_count, shape.arc_count,
                       [=] WEFT_DEVICE(Vertex vertex, Offset arc) {
                         const bool within =
                             community_of[shape.targets[arc]] == community_of[vertex];
                         weight_at[arc] = within ? graph.weight(arc) : 0;
                       });
  return weights;
}

WEFT_DEVICE bool is_alone(const MoveState& state, Vertex vertex) {
  return state.community_of[vertex] == vertex &&
         state.community_strengths[vertex] == state.graph.strengths[vertex];
}

WEFT_DEVICE bool wants_to_move(const MoveState& state, Vertex vertex) {
  return state.choice_of[vertex] != kNoVertex && is_alone(state, vertex);
}

/// A vertex waits if the one that it would join wants to move too. Of two that want each other, the
/// later moves.
void join_groups(Context& context, const MoveState& state, const Round& round) {
  const Vertex* const vertices = round.vertices + round.bounds[0];
  const auto verdicts = tabulate<Vertex>(context, round.size(), [=] WEFT_DEVICE(Vertex index) {
    const Vertex vertex = vertices[index];
    if (!wants_to_move(state, vertex)) return kNoVertex;
    const Vertex chosen = state.choice_of[vertex];
    const bool stays =
        !wants_to_move(state, chosen) || (state.choice_of[chosen] == vertex && chosen < vertex);
    return stays ? chosen : kNoVertex;
  });
  const std::span<const Vertex> joined = verdicts;
  for_each(context, round.size(), [=] WEFT_DEVICE(Vertex index) {
    state.choice_of[vertices[index]] = kNoVertex;
    if (joined[index] != kNoVertex) state.move(vertices[index], joined[index]);
  });
}

/// In its greedy form (Sahu 2023). Each vertex starts alone, and while it is, may join the
/// neighbouring group in its own community that raises the modularity most. Nobody leaves a group,
/// so every group is connected.
Partition refine(Context& context, const MoveTask& task, const Vertex* community_of) {
  const GraphView graph = task.graph.shape;
  const Buffer<Weight> weights = weights_within(context, task.graph, community_of);
  MoveTask within = task;
  within.graph.weights = weights.data();
  MoveArrays arrays = prepare_moves(context, within, {});
  MoveScratch scratch = allocate_move_scratch(context, graph);
  const MoveState state = arrays.state;
  for (unsigned sweep = 0; sweep < kSweeps; ++sweep) {
    for_each(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
      state.choice_of[vertex] = kNoVertex;
      state.alarm_of[vertex] = is_alone(state, vertex) ? 1 : 0;
    });
    choose_in_rounds(
        context, state, scratch,
        {0, graph.vertex_count, rounds_per_sweep(graph), random_bits(task.seed, sweep)},
        [&](const Round& round) { join_groups(context, state, round); });
  }
  return number_parts(context, std::move(arrays.communities));
}

/// One pass, which ends when every community is a single vertex of the contracted graph.
Hierarchy climb(const CommunitySearch& search, const LevelGraph& finest, Buffer<Vertex> start) {
  Context& context = search.context;
  const double resolution = search.options.resolution;
  Hierarchy hierarchy;
  LevelGraph coarse;
  for (const LevelGraph* level = &finest; level->shape.arc_count != 0; level = &coarse) {
    const std::size_t depth = hierarchy.size();
    const Vertex count = level->shape.vertex_count;
    // A community can be left in pieces by a vertex that moved away. Parting them never lowers the
    // modularity.
    const Partition communities = connected_components(
        context, level->shape,
        move_vertices(search, begin_level(search, *level, depth), std::move(start)).data());
    if (communities.part_count == count) break;
    Partition groups{{}, count};
    if (depth < kMostRefinedLevels) {
      groups = refine(context, search.task(*level, mix(search.seed) + depth),
                      communities.part_of.data());
    }
    if (groups.part_count == count) {
      groups = {clone(context, communities.part_of), communities.part_count};
    }
    start = labels_of_groups(context, groups, communities.part_of);
    coarse = coarsen(context, *level, groups);
    add_level(context, hierarchy, std::move(groups), level_modularity(context, coarse, resolution));
  }
  return hierarchy;
}

}  // namespace

Hierarchy search_as_leiden(const CommunitySearch& search, const LevelGraph& finest,
                           double modularity) {
  Hierarchy best;
  for (unsigned pass = 0, idle = 0; pass < kMostPasses && idle < kMostIdlePasses; ++pass) {
    CommunitySearch one = search;
    one.seed = random_bits(search.seed, pass);
    one.phase = "Pass " + std::to_string(pass + 1) + ", level ";
    one.span = search.span.part(1 - std::pow(0.8, pass), 1 - std::pow(0.8, pass + 1));
    Hierarchy found = climb(
        one, finest,
        best.empty() ? Buffer<Vertex>() : clone(search.context, best.back().partition.part_of));
    const double gain = found.empty() ? 0 : found.back().modularity - modularity;
    idle = gain < kLeastPassGain ? idle + 1 : 0;
    if (gain < kLeastLevelGain) continue;
    modularity = found.back().modularity;
    best = std::move(found);
  }
  return best;
}

}  // namespace weft::WEFT_BACKEND
