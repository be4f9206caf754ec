#pragma once

// The hot spot of Louvain: summing each vertex's edge weights by neighbouring community. The back
// ends sum in their own ways, and share the rule that picks the winner.

#include <cmath>
#include <cstdint>
#include <memory>

#include "engine/community/level_graph.h"

namespace weft::WEFT_BACKEND {

/// Vertices are grouped by degree, because the GPU gives each a block, a warp or a thread. Giants
/// get several blocks, and come first, since a round cannot end before they do.
enum DegreeTier : unsigned { kGiantTier, kBlockTier, kWarpTier, kThreadTier, kDegreeTiers };

inline constexpr Vertex kMostThreadDegree = 8;
inline constexpr Vertex kMostWarpDegree = 128;
inline constexpr Vertex kLeastGiantDegree = 4096;

WEFT_DEVICE inline DegreeTier degree_tier(Vertex degree) {
  if (degree > kMostWarpDegree) return degree >= kLeastGiantDegree ? kGiantTier : kBlockTier;
  return degree > kMostThreadDegree ? kWarpTier : kThreadTier;
}

/// Vertices that choose at the same time, from the same state.
struct Round {
  const Vertex* vertices;
  /// Tier t is vertices[bounds[t]] up to vertices[bounds[t + 1]].
  Vertex bounds[kDegreeTiers + 1];
  std::uint8_t number;  ///< From 2, rising through the sweep.

  Vertex size() const { return bounds[kDegreeTiers] - bounds[0]; }
};

/// A community to join, scored by the modularity that it would add, times half the total strength.
struct Candidate {
  double score = -HUGE_VAL;
  Vertex community = kNoVertex;

  WEFT_DEVICE void keep_better(Candidate other) {
    if (other.score > score || (other.score == score && other.community < community)) *this = other;
  }
};

struct MoveState {
  static constexpr std::uint8_t kWoken = 255;

  LevelView graph;
  double penalty;  ///< The resolution over the total strength.
  Vertex* community_of;
  Weight* community_strengths;
  Vertex* choice_of;
  float* gain_of;
  /// 0 if asleep. Else 1, or the number of the round that it is dealt into, or kWoken.
  std::uint8_t* alarm_of;
  bool keeps_awake = false;  ///< If so, no vertex falls asleep in this sweep, and none is woken.

  /// Scores a community other than the vertex's own.
  WEFT_DEVICE Candidate score(Vertex vertex, Vertex community, Weight weight_to) const {
    return {weight_to - expected_weight(vertex, community_strengths[community]), community};
  }

  WEFT_DEVICE double score_for_staying(Vertex vertex, Weight weight_to_own) const {
    const Weight others = community_strengths[community_of[vertex]] - graph.strengths[vertex];
    return weight_to_own - expected_weight(vertex, others);
  }

  /// The GPU is kept from fusing this with the subtraction, so that both back ends round alike.
  WEFT_DEVICE double expected_weight(Vertex vertex, Weight community_strength) const {
#ifdef __CUDA_ARCH__
    return __dmul_rn(penalty * graph.strengths[vertex], community_strength);
#else
    return penalty * graph.strengths[vertex] * community_strength;
#endif
  }

  /// Two vertices that join a third in the same round may be worse off together than apart. Either
  /// can then go back to the community that bears its name, if that is empty.
  WEFT_DEVICE Candidate or_alone(Vertex vertex, Candidate best, double staying) const {
    if (staying < 0 && best.score < 0 && community_strengths[vertex] == 0) return {0, vertex};
    return best;
  }

  /// Records the vertex's choice. Returns the community that it moves to, or kNoVertex.
  WEFT_DEVICE Vertex decide(Vertex vertex, Candidate best, Weight weight_to_own) const {
    const double staying = score_for_staying(vertex, weight_to_own);
    best = or_alone(vertex, best, staying);
    const bool moves = best.score > staying;
    if (moves) gain_of[vertex] = static_cast<float>(best.score - staying);
    return choice_of[vertex] = moves ? best.community : kNoVertex;
  }

  WEFT_DEVICE void move(Vertex vertex, Vertex joined) const {
    const Weight strength = graph.strengths[vertex];
    atomic_add(community_strengths + community_of[vertex], 0 - strength);
    atomic_add(community_strengths + joined, strength);
    community_of[vertex] = joined;
  }

  /// Has a mover's neighbour think again, unless it is in the community that was joined or its turn
  /// is yet to come. Writing no more than that keeps the cores from fighting over the cache lines.
  WEFT_DEVICE void wake(Vertex neighbour, Vertex its_community, Vertex joined,
                        const Round& round) const {
    if ((its_community != joined) & (atomic_load(alarm_of + neighbour) <= round.number))
      atomic_store(alarm_of + neighbour, kWoken);
  }
};

/// The tables in which weights are summed, which each back end lays out as it likes.
struct MoveTables;
using MoveScratch = std::shared_ptr<MoveTables>;

MoveScratch allocate_move_scratch(Context& context, GraphView graph);

/// Calls decide() for each vertex of the round, and wake() for each neighbour of one that moves,
/// unless the sweep keeps all awake.
void choose_moves(Context& context, const MoveState& state, const Round& round,
                  MoveScratch& scratch);

}  // namespace weft::WEFT_BACKEND
