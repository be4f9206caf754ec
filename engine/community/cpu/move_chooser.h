#pragma once

#include <span>
#include <vector>

#include "engine/community/choose_moves.h"
#include "engine/community/cpu/community_sums.h"
#include "engine/community/dense_chooser.h"

namespace weft::cpu {

/// Up to here, a few numbers for each vertex fit the cache that a core has to itself.
constexpr Vertex kMostVerticesInCache = 1 << 17;

/// One thread's search for the community that a vertex would rather be in.
class MoveChooser {
 public:
  struct Options {
    Candidate best;  ///< Right if it beats staying.
    Weight weight_to_own = 0;
  };

  Options weigh(const MoveState& state, Vertex vertex) {
    degree_ = state.graph.shape.degree(vertex);
    if (communities_.size() < degree_) communities_.resize(2 * degree_);
    look_up_neighbours(state.graph.shape, vertex, state.community_of, communities_.data());
    return state.graph.shape.vertex_count <= kMostVerticesInCache ? weigh_in_cache(state, vertex)
                                                                  : weigh_sparingly(state, vertex);
  }

  /// Those of the last vertex's neighbours, in the order of its arcs.
  std::span<const Vertex> communities() const { return {communities_.data(), degree_}; }

 private:
  Options weigh_in_cache(const MoveState& state, Vertex vertex) {
    dense_.add(communities(), weights_from(state.graph, vertex), state.graph.shape.vertex_count);
    const Weight weight_to_own = dense_.take(state.community_of[vertex]);
    const auto [score, community] =
        dense_.choose(state.penalty * state.graph.strengths[vertex], state.community_strengths,
                      state.score_for_staying(vertex, weight_to_own));
    return {{score, community}, weight_to_own};
  }

  /// A score is never above the weight, so most communities fall without their strength being
  /// fetched. The rest are listed first and scored after, which lets those fetches overlap.
  Options weigh_sparingly(const MoveState& state, Vertex vertex) {
    if (contenders_.size() <= degree_) contenders_.resize(2 * degree_ + 1);
    sums_.begin(degree_, state.graph.shape.vertex_count);
    sums_.add(communities(), weights_from(state.graph, vertex));
    const Weight weight_to_own = sums_.take(state.community_of[vertex]);
    const auto least_weight =
        static_cast<Weight>(std::max(state.score_for_staying(vertex, weight_to_own), 0.0));
    CommunitySums::Entry* last = contenders_.data();
    sums_.drain([&](CommunitySums::Entry entry) {
      *last = entry;
      last += entry.weight > least_weight ? 1 : 0;
    });
    Candidate best;
    for (const CommunitySums::Entry& other : std::span(contenders_.data(), last)) {
      if (other.weight >= best.score)
        best.keep_better(state.score(vertex, other.community, other.weight));
    }
    return {best, weight_to_own};
  }

  std::vector<Vertex> communities_;
  std::size_t degree_ = 0;
  DenseChooser dense_;
  CommunitySums sums_;
  std::vector<CommunitySums::Entry> contenders_;
};

}  // namespace weft::cpu
