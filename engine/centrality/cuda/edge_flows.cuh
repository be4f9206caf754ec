#pragma once

// Edge betweenness. Just before a level is carried back, its rows hold path counts and the next
// level's hold (1 + dependency) / paths. The flow along an arc between them is their product.

#include "engine/centrality/cuda/sweep.cuh"

namespace weft::cuda {

/// A warp takes 32 of the visit's arcs at a time, from `first` on, `stride` apart.
template <class Number, class Paths>
__device__ void add_flows(const Sweep<Number>& sweep, const Paths& paths, Visit visit,
                          unsigned level, unsigned first, unsigned stride, double* flows) {
  const GraphView graph = sweep.arcs.outgoing;
  const Vertex vertex = sweep.arcs.vertex_of(visit.slot);
  const Offset end = graph.end(vertex);
  const Number count = visit.has_own_source() ? sweep.rows[own_cell(visit.slot)] : Number(0);
  for (Offset start = graph.begin(vertex) + first; start < end; start += stride) {
    Visit own{0, 0};
    if (start + lane_id() < end) {
      own.slot = visit.slot - vertex + graph.targets[start + lane_id()];
      own.sources = paths.template sources_on<Direction::kBack>(sweep.arcs, visit, level,
                                                                start + lane_id(), own.slot);
    }
    double own_flow = 0;
    for (unsigned left = __ballot_sync(kAllLanes, own.sources != 0); left != 0; left &= left - 1) {
      const int lane = __ffs(static_cast<int>(left)) - 1;
      const Visit next{__shfl_sync(kAllLanes, own.slot, lane),
                       __shfl_sync(kAllLanes, own.sources, lane)};
      decltype(product(count, count)) flow = 0;
      if (next.has_own_source()) flow = product(count, sweep.rows[own_cell(next.slot)]);
      flow = warp_sum(flow);
      if (static_cast<int>(lane_id()) == lane) own_flow = flow;
    }
    if (own_flow != 0) atomic_add(flows + start + lane_id(), own_flow);
  }
}

template <class Number, class Paths>
__global__ void __launch_bounds__(kSweepThreads)
    add_flows_kernel(Sweep<Number> sweep, Paths paths, unsigned level, QueuePosition begin,
                     QueuePosition end, double* flows) {
  sweep.queue.share_out(begin, end, kWarpSize, [&](Visit visit, unsigned first, unsigned stride) {
    add_flows(sweep, paths, visit, level, first - lane_id(), stride, flows);
  });
}

}  // namespace weft::cuda
