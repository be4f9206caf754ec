#pragma once

// How the threads that serve one vertex sum its arcs by community and find the best of those.

#include "engine/community/choose_moves.h"

namespace weft::cuda {

/// How many loads a thread starts before it waits for the first.
inline constexpr unsigned kInFlight = 4;

/// A thread takes the items first, first + stride, and so on.
struct Turns {
  unsigned first;
  unsigned stride;
};

/// Open addressing. A key is a community plus 1, so that an empty table is all zero.
struct SumTable {
  std::uint32_t* keys;
  Weight* sums;
  std::uint32_t size;

  __device__ void clear(Turns turns) const {
    for (unsigned slot = turns.first; slot < size; slot += turns.stride)
      keys[slot] = sums[slot] = 0;
  }

  /// Returns `size` if `probes` slots all belong to others.
  __device__ std::uint32_t claim_slot(Vertex community, unsigned probes) const {
    const std::uint32_t key = community + 1;
    std::uint32_t slot = __umulhi(key * 0x9E3779B1U, size);
    for (; probes > 0; --probes) {
      const std::uint32_t found = atomicCAS(keys + slot, 0U, key);
      if (found == 0 || found == key) return slot;
      slot = slot + 1 == size ? 0 : slot + 1;
    }
    return size;
  }

  /// A community that fails once always will, so its sum is never split.
  __device__ bool try_add(Vertex community, Weight weight, unsigned probes) const {
    const std::uint32_t slot = claim_slot(community, probes);
    if (slot != size) atomicAdd(sums + slot, weight);
    return slot != size;
  }

  /// For a table that cannot fill. Returns the community's sum so far.
  __device__ Weight add(Vertex community, Weight weight) const {
    return atomicAdd(sums + claim_slot(community, size), weight) + weight;
  }
};

/// What some threads have seen of a vertex's neighbours.
struct Tally {
  Candidate best;
  Weight weight_to_own = 0;

  /// A score rises with the weight, so it does no harm to consider a part of a sum before the
  /// whole.
  __device__ void consider(const MoveState& state, Vertex vertex, Vertex community, Weight weight) {
    if (weight >= best.score) best.keep_better(state.score(vertex, community, weight));
  }

  __device__ void consider_all(const MoveState& state, Vertex vertex, SumTable table, Turns turns) {
    for (unsigned slot = turns.first; slot < table.size; slot += kInFlight * turns.stride) {
      std::uint32_t keys[kInFlight];
      Weight sums[kInFlight];
#pragma unroll
      for (unsigned index = 0; index < kInFlight; ++index) {
        const unsigned at = slot + index * turns.stride;
        keys[index] = at < table.size ? table.keys[at] : 0;
        sums[index] = at < table.size ? table.sums[at] : 0;
      }
#pragma unroll
      for (unsigned index = 0; index < kInFlight; ++index) {
        if (keys[index] != 0) consider(state, vertex, keys[index] - 1, sums[index]);
      }
    }
  }

  __device__ void merge_across_warp() {
    weight_to_own = warp_sum(weight_to_own);
    for (unsigned distance = kWarpSize / 2; distance > 0; distance /= 2) {
      best.keep_better({__shfl_xor_sync(kAllLanes, best.score, distance),
                        __shfl_xor_sync(kAllLanes, best.community, distance)});
    }
  }
};

/// Calls add(community, weight) for this thread's arcs to other communities, and returns the weight
/// of the rest of its arcs.
template <class Add>
__device__ Weight sum_arcs(const MoveState& state, Vertex vertex, Turns turns, Add add) {
  const GraphView graph = state.graph.shape;
  const Vertex own = state.community_of[vertex];
  const Offset end = graph.end(vertex);
  Weight weight_to_own = 0;
  for (Offset arc = graph.begin(vertex) + turns.first; arc < end; arc += kInFlight * turns.stride) {
    Vertex communities[kInFlight];
    Weight weights[kInFlight];
#pragma unroll
    for (unsigned index = 0; index < kInFlight; ++index) {
      const Offset at = arc + index * turns.stride;
      communities[index] = at < end ? state.community_of[graph.targets[at]] : own;
      weights[index] = at < end ? state.graph.weight(at) : 0;
    }
#pragma unroll
    for (unsigned index = 0; index < kInFlight; ++index) {
      if (communities[index] == own) {
        weight_to_own += weights[index];
      } else if (weights[index] != 0) {
        add(communities[index], weights[index]);
      }
    }
  }
  return weight_to_own;
}

}  // namespace weft::cuda
