#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/community/choose_moves.h"
#include "engine/community/cpu/community_sums.h"
#include "engine/community/dense_chooser.h"
#include "engine/exec/cpu/workers.h"

namespace weft::cpu {

/// One thread's search for the community that a vertex would rather be in.
class MoveChooser {
 public:
  struct Options {
    Candidate best;  ///< Right if it beats staying.
    Weight weight_to_own = 0;
  };

  MoveChooser(Context& context, SumsPlan plan) : context_(context), sums_(context, plan) {}

  Options weigh(const MoveState& state, Vertex vertex) {
    const std::span<const Vertex> neighbours = neighbours_of(state.graph.shape, vertex);
    communities_ =
        look_up(neighbours, state.community_of, grow(context_, looked_up_, neighbours.size()));
    const Weight* const weights = weights_from(state.graph, state.graph.shape.begin(vertex));
    Weight* const table = neighbours.size() <= kFewArcs ? sums_.dense_table() : nullptr;
    return table != nullptr ? weigh_every_arc(state, vertex, weights, table)
                            : weigh_sparingly(state, vertex, weights);
  }

  /// Those of the last vertex's neighbours, in the order of its arcs.
  std::span<const Vertex> communities() const { return communities_; }

 private:
  static constexpr std::size_t kFewArcs = 32;

  Options weigh_every_arc(const MoveState& state, Vertex vertex, const Weight* weights,
                          Weight* table) {
    DenseChooser chooser(table, scores_.data(), communities_, weights);
    const Weight weight_to_own = chooser.take(state.community_of[vertex]);
    const auto [score, community] =
        chooser.choose(state.penalty * state.graph.strengths[vertex], state.community_strengths,
                       state.score_for_staying(vertex, weight_to_own));
    return {{score, community}, weight_to_own};
  }

  /// A score is never above the weight, so most communities fall behind staying, or behind the
  /// heaviest, without their strength being fetched.
  Options weigh_sparingly(const MoveState& state, Vertex vertex, const Weight* weights) {
    sums_.begin(communities_.size());
    sums_.add(communities_, weights);
    const Vertex own = state.community_of[vertex];
    const Weight weight_to_own = sums_.take(own);
    double to_match = state.score_for_staying(vertex, weight_to_own);
    if (const auto [community, weight] = sums_.heaviest(); community != own && weight != 0)
      to_match = std::max(to_match, state.score(vertex, community, weight).score);
    // Less a little, as one that ties may still win by its number.
    const auto too_light = static_cast<Weight>(std::max(to_match - 0x1p-16, 0.0));
    Candidate best;
    for (const auto [community, weight] : sums_.drain(too_light))
      best.keep_better(state.score(vertex, community, weight));
    return {best, weight_to_own};
  }

  Context& context_;
  CommunitySums sums_;
  Buffer<Vertex> looked_up_;
  std::span<const Vertex> communities_;
  std::array<double, kFewArcs> scores_{};
};

/// One for each thread, or as many as the memory limit has room for.
inline std::vector<MoveChooser> afford_choosers(Context& context, GraphView graph) {
  const SumsPlan plan(context, graph.vertex_count);
  unsigned workers = thread_count(context);
  const auto workers_for = [&](std::size_t degree) {
    return affordable_workers(context, plan.bytes_for(degree) + degree * sizeof(Vertex));
  };
  if (workers_for(graph.vertex_count) < workers) {
    workers = workers_for(maximum(context, graph.vertex_count, Vertex{0},
                                  [=](Vertex vertex) { return graph.degree(vertex); }));
  }
  std::vector<MoveChooser> choosers;
  while (choosers.size() < workers) choosers.emplace_back(context, plan);
  return choosers;
}

}  // namespace weft::cpu
