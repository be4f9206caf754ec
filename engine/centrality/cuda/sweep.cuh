#pragma once

// The state of Brandes's two sweeps for many sources at once. Sources come in groups of 32, one to
// a lane, and a slot is one vertex in one group: a word of bits says which sources are there, and a
// row of 32 numbers holds their path counts. One read of an arc then serves 32 searches (after Then
// et al. 2014), and queues keep each level's work in proportion to its size (McLaughlin and Bader
// 2014).

#include "engine/centrality/path_count.h"
#include "engine/exec/portable.h"
#include "engine/graph/csr.h"

namespace weft::cuda {

inline constexpr unsigned kGroupSize = kWarpSize;
inline constexpr unsigned kSweepThreads = 256;
inline constexpr unsigned kSweepWarps = kSweepThreads / kWarpSize;
/// A vertex with more arcs than this is heavy, and gets a whole block.
inline constexpr Vertex kMostLightDegree = 512;

/// A slot on one level, and the sources that have it on that level.
struct alignas(8) Visit {
  std::uint32_t slot;
  std::uint32_t sources;

  __device__ bool has_own_source() const { return (sources >> lane_id() & 1) != 0; }
};

/// Where this lane's source has its element for a slot, in an array of rows.
__device__ inline std::size_t own_cell(std::uint32_t slot) {
  return std::size_t{slot} * kGroupSize + lane_id();
}

struct Arcs {
  GraphView outgoing;
  GraphView incoming;

  __device__ Vertex vertex_of(std::uint32_t slot) const { return slot % outgoing.vertex_count; }
};

struct alignas(8) QueuePosition {
  std::uint32_t light;
  std::uint32_t heavy;
};

/// Light visits fill it from the front and heavy ones from the back.
struct VisitQueue {
  Visit* visits;
  std::uint32_t size;
  QueuePosition* tail;
  std::uint32_t* arriving;  ///< For each slot, the sources added since it was last taken out.

  __device__ Visit& heavy(std::uint32_t index) const { return visits[size - 1 - index]; }

  __device__ void add(const Arcs& arcs, std::uint32_t slot, Vertex vertex,
                      std::uint32_t sources) const {
    if (atomicOr(arriving + slot, sources) == 0) append(arcs, slot, vertex);
  }

  /// The same, but that the slot is only queued by queue_marked().
  __device__ void mark(std::uint32_t slot, std::uint32_t sources) const {
    atomicOr(arriving + slot, sources);
  }

  __device__ void append(const Arcs& arcs, std::uint32_t slot, Vertex vertex) const {
    if (max(arcs.outgoing.degree(vertex), arcs.incoming.degree(vertex)) > kMostLightDegree) {
      heavy(atomicAdd(&tail->heavy, 1U)).slot = slot;
    } else {
      visits[atomicAdd(&tail->light, 1U)].slot = slot;
    }
  }

  /// Has the grid call function(visit, first, stride) for the visits between two positions. Each
  /// thread takes every `stride`th arc from its `first`. `lanes` threads share a light visit.
  template <class Function>
  __device__ void share_out(QueuePosition begin, QueuePosition end, unsigned lanes,
                            Function function) const {
    for (std::uint32_t index = begin.heavy + blockIdx.x; index < end.heavy; index += gridDim.x) {
      function(heavy(index), threadIdx.x, kSweepThreads);
    }
    const unsigned thread = blockIdx.x * kSweepThreads + threadIdx.x;
    for (std::size_t index = std::size_t{begin.light} + thread / lanes; index < end.light;
         index += gridDim.x * kSweepThreads / lanes) {
      function(visits[index], thread % lanes, lanes);
    }
  }
};

/// Where a slot is queued many times over, a pass over all of them costs less than the threads'
/// race for the tail. It also leaves the queue in the order of the rows.
inline void queue_marked(Context& context, Arcs arcs, VisitQueue queue, std::size_t slots) {
  for_each(context, slots, [=] __device__(std::uint32_t slot) {
    if (queue.arriving[slot] != 0) queue.append(arcs, slot, arcs.vertex_of(slot));
  });
}

struct SweepStatus {
  QueuePosition tail;
  std::uint32_t depth;  ///< The last level so far that has a visit.
  std::uint32_t outgrown;
};

/// Forward, a vertex adds up its predecessors; on the way back, its successors.
enum class Direction { kForward, kBack };

/// Long sums of floats are carried in doubles, or a hub's would lose its small terms.
template <class Number>
using SumOf = std::conditional_t<std::is_same_v<Number, float>, double, Number>;

template <class Number>
struct Sweep {
  Arcs arcs;
  VisitQueue queue;
  Number* rows;
  QueuePosition* level_starts;
  SweepStatus* status;
  double* sums;
  const double* stands_for;  ///< Null if each vertex counts once.
  const Vertex* sources;

  /// How many pairs this lane's source and a slot's vertex stand for.
  __device__ double pairs_at(std::uint32_t slot) const {
    if (stands_for == nullptr) return 1;
    const unsigned source = slot / arcs.outgoing.vertex_count * kGroupSize + lane_id();
    return stands_for[sources[source]] * stands_for[arcs.vertex_of(slot)];
  }
};

/// A grid with a warp for each visit, unless that would fill the card more than twice over.
inline LaunchShape sweep_shape(Context& context, std::size_t visits) {
  return {std::min(divide_up<std::size_t>(visits, kSweepWarps),
                   std::size_t{16} * multiprocessor_count(context)),
          kSweepThreads};
}

/// Queues source `index`, and returns its slot. Thread `index` of the grid must be the caller.
__device__ inline std::uint32_t queue_source(const Arcs& arcs, const VisitQueue& queue,
                                             const Vertex* sources, unsigned index) {
  const std::uint32_t slot = index / kGroupSize * arcs.outgoing.vertex_count + sources[index];
  queue.add(arcs, slot, sources[index], 1U << lane_id());
  return slot;
}

}  // namespace weft::cuda
