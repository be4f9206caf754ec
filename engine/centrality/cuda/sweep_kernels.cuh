#pragma once

// The kernels of one level. `Paths` is the view of HopPaths or LengthPaths, which knows the arcs
// that lie on shortest paths.

#include "engine/centrality/cuda/sweep.cuh"

namespace weft::cuda {

/// For each lane's source, the sum of its numbers at the neighbours on its shortest paths.
/// The warp takes 32 arcs at a time, from `first` on, `stride` apart.
template <Direction kDirection, class Number, class Paths>
__device__ SumOf<Number> sum_neighbours(const Sweep<Number>& sweep, const Paths& paths, Visit visit,
                                        unsigned level, unsigned first, unsigned stride) {
  constexpr unsigned kInFlight = sizeof(Number) > sizeof(float) ? 4 : 8;
  __shared__ Visit all_staged[kSweepWarps][kWarpSize];
  Visit* const staged = all_staged[threadIdx.x / kWarpSize];
  const GraphView graph =
      kDirection == Direction::kForward ? sweep.arcs.incoming : sweep.arcs.outgoing;
  const Vertex vertex = sweep.arcs.vertex_of(visit.slot);
  const std::uint32_t own_bit = 1U << lane_id();
  const Offset end = graph.end(vertex);

  SumOf<Number> total(0);
  for (Offset start = graph.begin(vertex) + first; start < end; start += stride) {
    Visit neighbour{0, 0};
    if (start + lane_id() < end) {
      neighbour.slot = visit.slot - vertex + __ldg(graph.targets + start + lane_id());
      neighbour.sources = paths.template sources_on<kDirection>(sweep.arcs, visit, level,
                                                                start + lane_id(), neighbour.slot);
    }
    const unsigned useful = __ballot_sync(kAllLanes, neighbour.sources != 0);
    if (useful == 0) continue;
    // The useful ones go to the front and the rest, which have no source, to the back.
    const unsigned count = __popc(useful);
    const unsigned before = __popc(useful & (own_bit - 1));
    __syncwarp();
    staged[neighbour.sources != 0 ? before : count + lane_id() - before] = neighbour;
    __syncwarp();
    Number part(0);
    for (unsigned index = 0; index < count; index += kInFlight) {
      Number terms[kInFlight];
#pragma unroll
      for (unsigned step = 0; step < kInFlight; ++step) {
        const Visit other = staged[index + step];
        terms[step] = (other.sources & own_bit) != 0 ? sweep.rows[own_cell(other.slot)] : Number(0);
      }
#pragma unroll
      for (const Number& term : terms) part += term;
    }
    total += part;
  }
  return total;
}

/// For each visit between two queue positions, has one warp call finish(queued, visit, sum) with
/// the visit's sum_neighbours().
template <Direction kDirection, class Number, class Paths, class Finish>
__device__ void pull(const Sweep<Number>& sweep, const Paths& paths, unsigned level,
                     QueuePosition begin, QueuePosition end, Finish finish) {
  __shared__ SumOf<Number> parts[kSweepWarps][kWarpSize];
  const unsigned warp = threadIdx.x / kWarpSize;
  const auto complete = [&](const Visit& queued) {
    if (kDirection == Direction::kBack) return queued;
    return Visit{queued.slot, sweep.queue.arriving[queued.slot]};
  };
  for (std::uint32_t index = begin.heavy + blockIdx.x; index < end.heavy; index += gridDim.x) {
    Visit& queued = sweep.queue.heavy(index);
    const Visit visit = complete(queued);
    SumOf<Number> total =
        sum_neighbours<kDirection>(sweep, paths, visit, level, warp * kWarpSize, kSweepThreads);
    parts[warp][lane_id()] = total;
    __syncthreads();
    if (warp == 0) {
      for (unsigned other = 1; other < kSweepWarps; ++other) total += parts[other][lane_id()];
      finish(queued, visit, static_cast<Number>(total));
    }
    __syncthreads();
  }
  for (std::size_t index = begin.light + global_thread() / kWarpSize; index < end.light;
       index += gridDim.x * kSweepWarps) {
    Visit& queued = sweep.queue.visits[index];
    const Visit visit = complete(queued);
    finish(
        queued, visit,
        static_cast<Number>(sum_neighbours<kDirection>(sweep, paths, visit, level, 0, kWarpSize)));
  }
}

template <class Number>
__global__ void start_kernel(Sweep<Number> sweep, const Vertex* sources, unsigned count) {
  const auto index = static_cast<unsigned>(global_thread());
  if (index == 0) sweep.level_starts[0] = {0, 0};
  if (index < count) queue_source(sweep.arcs, sweep.queue, sources, index);
}

/// Queues the slots of the level after `level`.
template <class Number, class Paths>
__global__ void __launch_bounds__(kSweepThreads)
    discover_kernel(Sweep<Number> sweep, Paths paths, unsigned level, unsigned lanes) {
  sweep.queue.share_out(sweep.level_starts[level], sweep.level_starts[level + 1], lanes,
                        [&](Visit visit, unsigned first, unsigned stride) {
                          paths.discover(sweep.arcs, sweep.queue, visit, first, stride);
                        });
}

/// Counts the shortest paths to the slots just queued, and closes their level.
template <class Number, class Paths>
__global__ void __launch_bounds__(kSweepThreads)
    count_paths_kernel(Sweep<Number> sweep, Paths paths, unsigned level) {
  const QueuePosition begin = sweep.level_starts[level];
  const QueuePosition end = sweep.status->tail;
  if (global_thread() == 0) {
    sweep.level_starts[level + 1] = end;
    if (end.light != begin.light || end.heavy != begin.heavy) sweep.status->depth = level;
  }
  pull<Direction::kForward>(sweep, paths, level, begin, end,
                            [&](Visit& queued, Visit visit, Number count) {
                              if (visit.has_own_source()) {
                                sweep.rows[own_cell(visit.slot)] = level == 0 ? Number(1) : count;
                                if (outgrown(count)) sweep.status->outgrown = 1;
                              }
                              __syncwarp();
                              if (lane_id() != 0) return;
                              queued.sources = visit.sources;
                              sweep.queue.arriving[visit.slot] = 0;
                              paths.template finish<Direction::kForward>(visit, level);
                            });
}

/// Adds a level's dependencies to the sums, and turns its path counts into what is carried back.
template <class Number, class Paths>
__global__ void __launch_bounds__(kSweepThreads)
    carry_back_kernel(Sweep<Number> sweep, Paths paths, unsigned level, QueuePosition begin,
                      QueuePosition end) {
  pull<Direction::kBack>(
      sweep, paths, level, begin, end, [&](Visit& /*queued*/, Visit visit, Number carried) {
        decltype(product(carried, carried)) dependency = 0;
        if (visit.has_own_source()) {
          Number& number = sweep.rows[own_cell(visit.slot)];
          dependency = product(number, carried);
          carried +=
              share_of(static_cast<decltype(dependency)>(sweep.pairs_at(visit.slot)), number);
          number = carried;
        }
        dependency = warp_sum(dependency);
        if (lane_id() != 0) return;
        paths.template finish<Direction::kBack>(visit, level);
        if (dependency != 0) atomic_add(sweep.sums + sweep.arcs.vertex_of(visit.slot), dependency);
      });
}

}  // namespace weft::cuda
