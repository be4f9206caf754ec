#include "engine/centrality/cuda/length_paths.cuh"

namespace weft::cuda {
namespace {

constexpr unsigned kRoundsUnchecked = 4;

constexpr unsigned kInFlight = 4;

/// Has a whole warp call function(lane, slot, length, distance) for up to 32 arcs from `start` on,
/// with each lane's distance of the arc's other end. Lanes that `want` none get 0.
template <class Function>
__device__ void for_each_arc(const LengthPathsView& paths, GraphView graph, std::uint32_t slot,
                             Offset start, bool wants, Function function) {
  const Vertex vertex = slot % graph.vertex_count;
  const auto count = static_cast<unsigned>(std::min(graph.end(vertex) - start, Offset{kWarpSize}));
  const Offset arc = start + min(lane_id(), count - 1);
  const std::uint32_t own_slot = slot - vertex + graph.targets[arc];
  const double own_length = length_of(graph, arc, paths.metric);
  for (unsigned first = 0; first < count; first += kInFlight) {
    std::uint32_t slots[kInFlight];
    double distances[kInFlight];
#pragma unroll
    for (unsigned step = 0; step < kInFlight; ++step) {
      slots[step] = __shfl_sync(kAllLanes, own_slot, static_cast<int>(first + step));
      distances[step] = wants ? paths.distances[own_cell(slots[step])] : 0;
    }
#pragma unroll
    for (unsigned step = 0; step < kInFlight; ++step) {
      const double length = __shfl_sync(kAllLanes, own_length, static_cast<int>(first + step));
      if (first + step < count) function(first + step, slots[step], length, distances[step]);
    }
  }
}

/// Only the sources whose distance fell in the round before have anything to pass on.
__global__ void __launch_bounds__(kSweepThreads)
    relax_kernel(Arcs arcs, LengthPathsView paths, VisitQueue now, VisitQueue next) {
  now.share_out({0, 0}, *now.tail, kWarpSize, [&](Visit visit, unsigned first, unsigned stride) {
    visit.sources = now.arriving[visit.slot];
    // If this distance falls again meanwhile, the slot is in the next frontier too.
    const double here = paths.distances[own_cell(visit.slot)];
    const Vertex vertex = arcs.vertex_of(visit.slot);
    for (Offset start = arcs.outgoing.begin(vertex) + first - lane_id();
         start < arcs.outgoing.end(vertex); start += stride) {
      Visit nearer{0, 0};
      for_each_arc(paths, arcs.outgoing, visit.slot, start, visit.has_own_source(),
                   [&](unsigned lane, std::uint32_t slot, double length, double there) {
                     const bool shorter = here + length < there;
                     // Doubles that are not negative order as their bits do.
                     if (shorter) {
                       atomicMin(reinterpret_cast<long long*>(paths.distances + own_cell(slot)),
                                 __double_as_longlong(here + length));
                     }
                     const std::uint32_t sources = __ballot_sync(kAllLanes, shorter);
                     if (lane == lane_id()) nearer = {slot, sources};
                   });
      if (nearer.sources != 0)
        next.add(arcs, nearer.slot, arcs.vertex_of(nearer.slot), nearer.sources);
    }
  });
}

/// An undirected graph's lists serve both ways in one pass.
template <bool kIncoming, bool kOutgoing>
void mark_arcs(Context& context, const Arcs& arcs, LengthPathsView paths, std::size_t slots) {
  const GraphView graph = kIncoming ? arcs.incoming : arcs.outgoing;
  for_each_team(context, slots, [=] __device__(Team, std::uint32_t slot) {
    const double here = paths.distances[own_cell(slot)];
    const Vertex vertex = arcs.vertex_of(slot);
    std::uint32_t predecessors = 0;
    for (Offset start = graph.begin(vertex); start < graph.end(vertex); start += kWarpSize) {
      std::uint32_t coming = 0;
      std::uint32_t going = 0;
      for_each_arc(paths, graph, slot, start, true,
                   [&](unsigned lane, std::uint32_t, double length, double there) {
                     const bool comes = kIncoming && is_tight(there, length, here);
                     const std::uint32_t in = __ballot_sync(kAllLanes, comes);
                     const std::uint32_t out =
                         __ballot_sync(kAllLanes, kOutgoing && is_tight(here, length, there));
                     predecessors += comes ? 1 : 0;
                     if (lane != lane_id()) return;
                     coming = in;
                     going = out;
                   });
      if (start + lane_id() >= graph.end(vertex)) continue;
      const std::size_t arc = LengthPathsView::first_arc(arcs, slot) + start + lane_id();
      if (kIncoming) paths.on_incoming[arc] = coming;
      if (kOutgoing) paths.on_outgoing[arc] = going;
    }
    if (kIncoming)
      paths.awaiting[own_cell(slot)] = predecessors == 1 ? LengthPathsView::kOnlyOne : predecessors;
  });
}

}  // namespace

LengthPaths::LengthPaths(Context& context, const Arcs& arcs, Metric metric, std::size_t slots)
    : arcs_(arcs),
      metric_(metric),
      slots_(slots),
      distances_(context, slots * kGroupSize),
      awaiting_(context, slots * kGroupSize),
      on_arcs_(context, 2 * (slots / arcs.outgoing.vertex_count) * arcs.outgoing.arc_count),
      frontiers_(zeros<Visit>(context, 2 * slots)),
      queued_(zeros<std::uint32_t>(context, 2 * slots)),
      tails_(context, 2) {}

VisitQueue LengthPaths::frontier(unsigned round) {
  const std::size_t start = round % 2 * slots_;
  return {frontiers_.data() + start, static_cast<std::uint32_t>(slots_), tails_.data() + round % 2,
          queued_.data() + start};
}

void LengthPaths::start(Context& context, const Vertex* sources, unsigned count) {
  const Arcs arcs = arcs_;
  const LengthPathsView paths = view();
  const VisitQueue first = frontier(0);
  clear(context, tails_);
  for_each(context, distances_.size(),
           [=] __device__(std::size_t cell) { paths.distances[cell] = HUGE_VAL; });
  for_each(context, count, [=] __device__(unsigned index) {
    paths.distances[own_cell(queue_source(arcs, first, sources, index))] = 0;
  });

  for (unsigned round = 0;; ++round) {
    const VisitQueue next = frontier(round + 1);
    context.fill_bytes(next.tail, 0, sizeof(QueuePosition));
    launch(context, relax_kernel, sweep_shape(context, slots_), arcs, paths, frontier(round), next);
    context.fill_bytes(frontier(round).arriving, 0, slots_ * sizeof(std::uint32_t));
    if (round % kRoundsUnchecked != kRoundsUnchecked - 1) continue;
    const QueuePosition tail = read_value(context, next.tail);
    if (tail.light == 0 && tail.heavy == 0) break;
  }
  if (arcs.incoming.targets == arcs.outgoing.targets) {
    mark_arcs<true, true>(context, arcs, paths, slots_);
  } else {
    mark_arcs<true, false>(context, arcs, paths, slots_);
    mark_arcs<false, true>(context, arcs, paths, slots_);
  }
}

}  // namespace weft::cuda
