#include "engine/community/refinement.h"

#include "engine/community/rounds.h"
#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {
namespace {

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

}  // namespace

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
      state.woken_in[vertex] = is_alone(state, vertex) ? 1 : 0;
    });
    choose_in_rounds(
        context, state, scratch,
        {0, graph.vertex_count, rounds_per_sweep(graph), random_bits(task.seed, sweep)},
        [&](const Round& round) { join_groups(context, state, round); });
  }
  return number_parts(context, std::move(arrays.communities));
}

}  // namespace weft::WEFT_BACKEND
