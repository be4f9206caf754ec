// A hub's wedges reach too many ends for a hash table in shared memory. So a block takes a hub and
// a window of ends, with a counter for each, and finds the window in each middle's sorted list.

#include "engine/mining/motifs/cuda/hub_squares.cuh"

namespace weft::cuda {
namespace {

constexpr unsigned kThreads = 512;
constexpr unsigned kWarps = kThreads / kWarpSize;
constexpr Vertex kWindow = 8192;
/// Each window costs two searches for each of the hub's arcs.
constexpr Vertex kMostWindows = 32;
/// A launch cannot be cancelled, and a start has fewer wedges than the graph has arcs.
constexpr Offset kMostWedgesInLaunch = Offset{1} << 34;

/// Calls visit(arc) for each arc of the 32 lanes' runs, shared evenly between the lanes.
template <class Visit>
__device__ void for_each_arc_of_warp(Offset first, unsigned length, Visit visit) {
  unsigned through = length;
  for (unsigned distance = 1; distance < kWarpSize; distance *= 2) {
    const unsigned earlier = __shfl_up_sync(kAllLanes, through, distance);
    if (lane_id() >= distance) through += earlier;
  }
  const Offset origin = first - (through - length);
  const unsigned total = __shfl_sync(kAllLanes, through, kWarpSize - 1);
  for (unsigned done = 0; done < total; done += kWarpSize) {
    const unsigned index = done + lane_id();
    unsigned owner = 0;
    for (unsigned step = kWarpSize / 2; step > 0; step /= 2) {
      if (__shfl_sync(kAllLanes, through, owner + step - 1) <= index) owner += step;
    }
    const Offset arc = __shfl_sync(kAllLanes, origin, owner) + index;
    if (index < total) visit(arc);
  }
}

__global__ void __launch_bounds__(kThreads)
    hub_squares_kernel(GraphView graph, Vertex first_start, Vertex windows,
                       std::uint64_t* counters) {
  __shared__ Vertex wedges_to[kWindow];
  const Vertex start = first_start + blockIdx.x / windows;
  const Vertex first_end = start + 1 + blockIdx.x % windows * kWindow;
  if (first_end >= graph.vertex_count) return;
  for (unsigned slot = threadIdx.x; slot < kWindow; slot += kThreads) wedges_to[slot] = 0;
  __syncthreads();

  std::uint64_t squares = 0;
  const Offset last_arc = graph.end(start);
  // Neighbouring middles have lists of about one length, so they go to different warps.
  for (Offset arc = first_above(graph.targets, graph.begin(start), last_arc, start) +
                    threadIdx.x / kWarpSize;
       arc < last_arc; arc += kThreads) {
    Offset from = 0;
    Offset to = 0;
    if (const Offset own = arc + lane_id() * kWarps; own < last_arc) {
      const Vertex middle = graph.targets[own];
      from = first_at_least(graph.targets, graph.begin(middle), graph.end(middle), first_end);
      to = first_at_least(graph.targets, from, graph.end(middle), first_end + kWindow);
    }
    for_each_arc_of_warp(from, static_cast<unsigned>(to - from), [&](Offset onward) {
      squares += atomicAdd(wedges_to + (graph.targets[onward] - first_end), 1U);
    });
  }
  squares = warp_sum(squares);
  if (lane_id() == 0 && squares != 0) atomic_add(counters + blockIdx.x % kSquareCounters, squares);
}

}  // namespace

bool add_hub_squares(Context& context, GraphView graph, Vertex end_start, std::uint64_t* counters) {
  const Vertex windows = divide_up(graph.vertex_count, kWindow);
  if (windows > kMostWindows) return false;
  const Offset at_once = 1 + kMostWedgesInLaunch / (graph.arc_count + 1);
  for (Offset first = 0; first < end_start; first += at_once) {
    if (first != 0) {
      context.synchronize();
      context.progress().advance(static_cast<double>(first) / end_start);
    }
    launch(context, hub_squares_kernel, {std::min(at_once, end_start - first) * windows, kThreads},
           graph, static_cast<Vertex>(first), windows, counters);
  }
  return true;
}

}  // namespace weft::cuda
