// A warp takes a start and counts its wedges by their far ends, in a hash table in shared memory.
// A wedge closes a 4-cycle with each one that reached its end before it.

#include "engine/mining/motifs/light_squares.h"

namespace weft::cuda {
namespace {

constexpr unsigned kSlots = 512;
constexpr unsigned kWarpsPerBlock = 4;
constexpr unsigned kLanesPerMiddle = 4;
/// A start with more wedges than slots takes several passes, each for some of the ends.
constexpr unsigned kMostWedges = 4 * kSlots;
constexpr unsigned kCounters = 256;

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

/// The last counter is set if a table overflowed.
__global__ void __launch_bounds__(kWarpsPerBlock* kWarpSize)
    light_squares_kernel(GraphView graph, Vertex first_start, std::uint64_t* counters) {
  __shared__ Vertex all_ends[kWarpsPerBlock][kSlots];
  __shared__ Vertex all_wedges[kWarpsPerBlock][kSlots];
  const std::size_t start = first_start + global_thread() / kWarpSize;
  if (start >= graph.vertex_count) return;
  Vertex* const ends = all_ends[threadIdx.x / kWarpSize];  // 0 is no wedge's far end
  Vertex* const wedges = all_wedges[threadIdx.x / kWarpSize];
  const auto most =
      static_cast<unsigned>(warp_sum(most_wedges(graph, start, lane_id(), kWarpSize, kMostWedges)));
  if (most < 2) return;
  const unsigned passes = most <= kSlots ? 1 : divide_up(most, kSlots / 2);
  const unsigned size = min(2 * most, kSlots);
  const Vertex degree = graph.degree(start);
  const Vertex* const last_middle = graph.targets + graph.end(start) - 1;

  std::uint32_t squares = 0;
  for (unsigned pass = 0; pass < passes; ++pass) {
    __syncwarp();
    for (unsigned slot = lane_id(); slot < size; slot += kWarpSize) ends[slot] = wedges[slot] = 0;
    __syncwarp();
    for (Vertex back = lane_id() / kLanesPerMiddle; back < degree;
         back += kWarpSize / kLanesPerMiddle) {
      const Vertex middle = *(last_middle - back);
      if (middle < start) break;
      const Vertex* const last_end = graph.targets + graph.end(middle) - 1;
      const Vertex length = graph.degree(middle);
      for (Vertex step = lane_id() % kLanesPerMiddle; step < length; step += kLanesPerMiddle) {
        const Vertex end = *(last_end - step);
        if (end <= start) break;
        const std::uint32_t hash = end * 0x9E3779B1U;
        if (__umulhi(hash, passes) != pass) continue;
        unsigned slot = __umulhi(hash * passes, size);
        unsigned probes = 0;
        for (; probes < size; ++probes, slot = slot + 1 == size ? 0 : slot + 1) {
          const Vertex owner = atomicCAS(ends + slot, 0U, end);
          if (owner == 0) break;
          if (owner != end) continue;
          squares += 1 + atomicAdd(wedges + slot, 1U);
          break;
        }
        if (probes == size) counters[kCounters] = 1;
      }
    }
  }
  squares = warp_sum(squares);
  if (lane_id() == 0 && squares != 0) atomic_add(counters + blockIdx.x % kCounters, squares);
}

}  // namespace

LightSquares count_light_squares(Context& context, GraphView graph) {
  const Vertex count = graph.vertex_count;
  const auto first_start = maximum<Vertex>(context, count, 0, [=] __device__(Vertex start) {
    const bool heavy = graph.degree(start) > kMostWedges / 8 ||
                       most_wedges(graph, start, 0, 1, kMostWedges) >= kMostWedges;
    return heavy ? start + 1 : 0;
  });
  auto counters = zeros<std::uint64_t>(context, kCounters + 1);
  launch(context, light_squares_kernel,
         {divide_up(count - first_start, kWarpsPerBlock), kWarpsPerBlock * kWarpSize}, graph,
         first_start, counters.data());
  const std::vector<std::uint64_t> parts = download(context, counters);
  if (parts[kCounters] != 0) return {count, 0};
  LightSquares found{first_start, 0};
  for (const std::uint64_t part : parts) found.squares += part;
  return found;
}

}  // namespace weft::cuda
