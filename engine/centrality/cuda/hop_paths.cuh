#pragma once

// Shortest paths by hops: the levels are those of a breadth-first search.

#include "engine/centrality/cuda/sweep.cuh"
#include "engine/traversal/path_length.h"

namespace weft::cuda {

struct HopPathsView {
  std::uint32_t* reached;  ///< For each slot, the sources that have it on a finished level.
  /// Those of its latest even level, and of its latest odd one. Older bits do no harm: on a
  /// shortest path, an arc never skips a level.
  std::uint32_t* on_even_level;
  std::uint32_t* on_odd_level;

  __device__ std::uint32_t* on_level(unsigned level) const {
    return level % 2 == 0 ? on_even_level : on_odd_level;
  }

  /// Queues those of a visit's neighbours that are on the next level.
  __device__ void discover(const Arcs& arcs, const VisitQueue& queue, Visit visit, unsigned first,
                           unsigned stride) const {
    const Vertex vertex = arcs.vertex_of(visit.slot);
    const Offset end = arcs.outgoing.end(vertex);
    for (Offset arc = arcs.outgoing.begin(vertex) + first; arc < end; arc += stride) {
      const Vertex other = __ldg(arcs.outgoing.targets + arc);
      const std::uint32_t slot = visit.slot - vertex + other;
      const std::uint32_t fresh = visit.sources & ~reached[slot];
      // A stale read of `arriving` only costs an atomic that changes nothing.
      if (fresh != 0 && (fresh & ~queue.arriving[slot]) != 0) queue.add(arcs, slot, other, fresh);
    }
  }

  /// One thread calls this once a visit's numbers are written.
  template <Direction kDirection>
  __device__ void finish(Visit visit, unsigned level) const {
    on_level(level)[visit.slot] = visit.sources;
    if (kDirection == Direction::kForward) atomicOr(reached + visit.slot, visit.sources);
  }

  /// Those of a visit's sources whose shortest paths take an arc to or from another slot.
  template <Direction kDirection>
  __device__ std::uint32_t sources_on(const Arcs& /*arcs*/, Visit visit, unsigned level,
                                      Offset /*arc*/, std::uint32_t slot) const {
    return visit.sources & on_level(level + 1)[slot];
  }
};

class HopPaths {
 public:
  static constexpr std::size_t kBytesPerSlot = 3 * sizeof(std::uint32_t);
  static constexpr std::size_t kBytesPerArc = 0;

  HopPaths(Context& context, const Arcs& /*arcs*/, Metric /*metric*/, std::size_t slots)
      : slots_(slots), bits_(context, 3 * slots) {}

  HopPathsView view() { return {bits_.data(), bits_.data() + slots_, bits_.data() + 2 * slots_}; }

  void start(Context& context, const Vertex* /*sources*/, unsigned /*count*/) {
    clear(context, bits_);
  }
  void turn_back(Context& context) { clear(context, bits_); }

 private:
  std::size_t slots_;
  Buffer<std::uint32_t> bits_;
};

}  // namespace weft::cuda
