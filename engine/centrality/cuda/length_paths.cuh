#pragma once

// Shortest paths by length. The distances are found first, by relaxing arcs until none improves.
// Each arc then gets a bit for each source whose shortest paths take it. Those arcs form an acyclic
// graph, in which a vertex is on the level after its last predecessor's.

#include <variant>

#include "engine/centrality/cuda/sweep.cuh"
#include "engine/centrality/path_sums.h"
#include "engine/traversal/path_length.h"

namespace weft::cuda {

struct LengthPathsView {
  std::uint32_t* tied;      ///< For each slot, the sources for which it has several predecessors.
  std::uint32_t* awaiting;  ///< A row for each slot: how many of those are not yet on a level.
  /// For each group and arc, the sources whose shortest paths take it.
  std::uint32_t* on_outgoing;
  std::uint32_t* on_incoming;

  __device__ static std::size_t first_arc(const Arcs& arcs, std::uint32_t slot) {
    return slot / arcs.outgoing.vertex_count * arcs.outgoing.arc_count;
  }

  template <Direction kDirection>
  __device__ std::uint32_t sources_on(const Arcs& arcs, Visit visit, unsigned /*level*/, Offset arc,
                                      std::uint32_t /*slot*/) const {
    const std::uint32_t* const on_arcs = kDirection == Direction::kBack ? on_outgoing : on_incoming;
    return visit.sources & __ldg(on_arcs + first_arc(arcs, visit.slot) + arc);
  }

  __device__ void discover(const Arcs& arcs, const VisitQueue& queue, Visit visit, unsigned first,
                           unsigned stride) const {
    const Vertex vertex = arcs.vertex_of(visit.slot);
    const Offset end = arcs.outgoing.end(vertex);
    for (Offset arc = arcs.outgoing.begin(vertex) + first; arc < end; arc += stride) {
      std::uint32_t left = sources_on<Direction::kBack>(arcs, visit, 0, arc, 0);
      if (left == 0) continue;
      const Vertex other = arcs.outgoing.targets[arc];
      const std::uint32_t slot = visit.slot - vertex + other;
      std::uint32_t ready = left & ~tied[slot];
      for (left ^= ready; left != 0; left &= left - 1) {
        const unsigned source = __ffs(static_cast<int>(left)) - 1;
        if (atomicSub(awaiting + std::size_t{slot} * kGroupSize + source, 1U) == 1)
          ready |= 1U << source;
      }
      if (ready != 0) queue.mark(slot, ready);
    }
  }

  template <Direction kDirection>
  __device__ void finish(Visit /*visit*/, unsigned /*level*/) const {}
};

/// Lengths, and a row of distances for each slot, in whole units or as doubles.
template <class Distance>
struct Distances {
  Buffer<Distance> outgoing_lengths;
  Buffer<Distance> incoming_lengths;  ///< Empty if the graph is undirected.
  Buffer<Distance> rows;
  double unit;
};

/// Has the same members as HopPaths.
class LengthPaths {
 public:
  static constexpr std::size_t kBytesPerSlot =
      kGroupSize * (sizeof(double) + sizeof(std::uint32_t)) + 2 * sizeof(Visit) +
      3 * sizeof(std::uint32_t);
  static constexpr std::size_t kBytesPerArc = 2 * sizeof(std::uint32_t);

  LengthPaths(Context& context, const Arcs& arcs, Metric metric, std::size_t slots);

  LengthPathsView view() {
    return {tied_.data(), awaiting_.data(), on_arcs_.data(), on_arcs_.data() + on_arcs_.size() / 2};
  }

  /// Finds the distances from the sources, and the arcs on their shortest paths.
  void start(Context& context, const Vertex* sources, unsigned count);
  void turn_back(Context& /*context*/) {}

  void add_arrivals(Context& context, Arrivals* arrivals) const;

 private:
  /// The slots whose distances fell in the round before. Rounds take turns with two of these.
  VisitQueue frontier(unsigned round);

  template <class Distance>
  void find_paths(Context& context, Distances<Distance>& distances, const Vertex* sources,
                  unsigned count);

  Arcs arcs_;
  std::size_t slots_;
  std::variant<Distances<std::uint32_t>, Distances<double>> distances_;
  Buffer<std::uint32_t> tied_;
  Buffer<std::uint32_t> awaiting_;
  Buffer<std::uint32_t> on_arcs_;
  Buffer<Visit> frontiers_;
  Buffer<std::uint32_t> queued_;
  Buffer<QueuePosition> tails_;
};

}  // namespace weft::cuda
