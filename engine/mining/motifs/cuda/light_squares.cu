// A warp takes a start and counts its wedges by their far ends, in a hash table in shared memory.
// A wedge closes a 4-cycle with each one that reached its end before it.

#include "engine/mining/motifs/light_squares.h"

#include "engine/mining/motifs/cuda/hub_squares.cuh"

namespace weft::cuda {
namespace {

constexpr unsigned kSlots = 512;
constexpr unsigned kWarpsPerBlock = 4;
constexpr unsigned kLanesPerMiddle = 4;
/// A start with more wedges than slots takes several passes, each for some of the ends.
constexpr unsigned kMostWedges = 4 * kSlots;

/// Counts its later neighbours' whole lists, so it errs on the high side. It stops at `enough`.
__device__ Offset most_wedges(GraphView graph, Vertex start, unsigned first, unsigned stride,
                              Offset enough) {
  const Vertex* const last = graph.targets + graph.end(start) - 1;
  Offset wedges = 0;
  for (Vertex back = first; back < graph.degree(start) && wedges < enough; back += stride) {
    if (*(last - back) < start) break;
    wedges += graph.degree(*(last - back)) - 1;
  }
  return wedges;
}

/// The far ends of one pass. 0 is no wedge's far end, so it marks a free slot.
struct EndTable {
  Vertex* ends;
  Vertex* repeats;
  unsigned size;
  unsigned passes;

  __device__ static std::uint32_t hash(Vertex end) { return end * 0x9E3779B1U; }
  __device__ unsigned pass_of(Vertex end) const { return __umulhi(hash(end), passes); }
  __device__ unsigned home(Vertex end) const { return __umulhi(hash(end) * passes, size); }
  __device__ unsigned next(unsigned slot) const { return slot + 1 == size ? 0 : slot + 1; }

  /// How many wedges reached `end` before, or kNoVertex if the table is full.
  __device__ Vertex add(Vertex end) const {
    for (unsigned probes = 0, slot = home(end); probes < size; ++probes, slot = next(slot)) {
      const Vertex owner = atomicCAS(ends + slot, 0U, end);
      if (owner == 0) return 0;
      if (owner == end) return 1 + atomicAdd(repeats + slot, 1U);
    }
    return kNoVertex;
  }

  /// `end` must have been added.
  __device__ Vertex repeats_of(Vertex end) const {
    unsigned slot = home(end);
    while (ends[slot] != end) slot = next(slot);
    return repeats[slot];
  }
};

/// Calls visit(first arc, second arc, end) for this lane's share of the wedges from `start`.
template <class Visit>
__device__ void for_each_wedge(GraphView graph, Vertex start, Visit visit) {
  const Vertex degree = graph.degree(start);
  const Offset last_arc = graph.end(start) - 1;
  for (Vertex back = lane_id() / kLanesPerMiddle; back < degree;
       back += kWarpSize / kLanesPerMiddle) {
    const Vertex middle = graph.targets[last_arc - back];
    if (middle < start) return;
    const Vertex length = graph.degree(middle);
    const Offset last_onward = graph.end(middle) - 1;
    for (Vertex step = lane_id() % kLanesPerMiddle; step < length; step += kLanesPerMiddle) {
      const Vertex end = graph.targets[last_onward - step];
      if (end <= start) break;
      visit(last_arc - back, last_onward - step, end);
    }
  }
}

/// The last counter is set if a table overflowed.
__global__ void __launch_bounds__(kWarpsPerBlock* kWarpSize)
    light_squares_kernel(GraphView graph, Vertex first_start, EdgeTally tally,
                         std::uint64_t* counters) {
  __shared__ Vertex ends[kWarpsPerBlock][kSlots];
  __shared__ Vertex repeats[kWarpsPerBlock][kSlots];
  const std::size_t start = first_start + global_thread() / kWarpSize;
  if (start >= graph.vertex_count) return;
  const auto most =
      static_cast<unsigned>(warp_sum(most_wedges(graph, start, lane_id(), kWarpSize, kMostWedges)));
  if (most < 2) return;
  const unsigned warp = threadIdx.x / kWarpSize;
  const EndTable table{ends[warp], repeats[warp], min(2 * most, kSlots),
                       most <= kSlots ? 1 : divide_up(most, kSlots / 2)};

  std::uint32_t squares = 0;
  for (unsigned pass = 0; pass < table.passes; ++pass) {
    __syncwarp();
    for (unsigned slot = lane_id(); slot < table.size; slot += kWarpSize)
      table.ends[slot] = table.repeats[slot] = 0;
    __syncwarp();
    bool full = false;
    for_each_wedge(graph, start, [&](Offset, Offset, Vertex end) {
      const Vertex before = table.pass_of(end) == pass ? table.add(end) : 0;
      full |= before == kNoVertex;
      squares += before;
    });
    __syncwarp();
    if (__any_sync(kAllLanes, full)) {
      counters[kSquareCounters] = 1;
      return;
    }
    if (tally.squares == nullptr) continue;
    for_each_wedge(graph, start, [&](Offset first_arc, Offset second_arc, Vertex end) {
      const Vertex others = table.pass_of(end) == pass ? table.repeats_of(end) : 0;
      tally.add(first_arc, others);
      tally.add(second_arc, others);
    });
  }
  squares = warp_sum(squares);
  if (lane_id() == 0 && squares != 0) atomic_add(counters + blockIdx.x % kSquareCounters, squares);
}

}  // namespace

LightSquares count_light_squares(Context& context, GraphView graph, EdgeTally tally) {
  const Vertex count = graph.vertex_count;
  const auto first_start = maximum<Vertex>(context, count, 0, [=] __device__(Vertex start) {
    const bool heavy = graph.degree(start) > kMostWedges / 8 ||
                       most_wedges(graph, start, 0, 1, kMostWedges) >= kMostWedges;
    return heavy ? start + 1 : 0;
  });
  auto counters = zeros<std::uint64_t>(context, kSquareCounters + 1);
  launch(context, light_squares_kernel,
         {divide_up(count - first_start, kWarpsPerBlock), kWarpsPerBlock * kWarpSize}, graph,
         first_start, tally, counters.data());
  const bool with_hubs =
      tally.squares == nullptr && add_hub_squares(context, graph, first_start, counters.data());
  const std::vector<std::uint64_t> parts = download(context, counters);
  if (parts[kSquareCounters] != 0) return {count, 0};
  LightSquares found{with_hubs ? 0 : first_start, 0};
  for (const std::uint64_t part : parts) found.squares += part;
  return found;
}

}  // namespace weft::cuda
