#include "engine/centrality/cuda/length_paths.cuh"

#include <limits>

#include "engine/centrality/cuda/arrivals.cuh"

namespace weft::cuda {
namespace {

constexpr unsigned kRoundsUnchecked = 4;

constexpr unsigned kInFlight = 4;

template <class Distance>
constexpr Distance kUnreached = std::numeric_limits<Distance>::max();

using weft::is_tight;
__device__ bool is_tight(std::uint32_t from, std::uint32_t length, std::uint32_t to) {
  return from < to && to - from == length;
}

__device__ void lower(std::uint32_t* distance, std::uint32_t to) { atomicMin(distance, to); }
/// Doubles that are not negative order as their bits do.
__device__ void lower(double* distance, double to) {
  atomicMin(reinterpret_cast<long long*>(distance), __double_as_longlong(to));
}

/// The power of ten of which every length is a whole multiple, or 0 if there is none in which any
/// path fits 32 bits. Whole numbers move half the bytes, and most cards add doubles slowly.
double whole_unit(Context& context, GraphView graph, Metric metric) {
  constexpr double kFinest = 1e9;
  const double longest = maximum(context, graph.arc_count, 0.0, [=] __device__(Offset arc) {
    return length_of(graph, arc, metric);
  });
  const double scale = maximum(context, graph.arc_count, 1.0, [=] __device__(Offset arc) {
    const double length = length_of(graph, arc, metric);
    // NOLINTNEXTLINE(bugprone-float-loop-counter): these powers of ten are exact
    for (double own = 1; own <= kFinest; own *= 10) {
      if (abs(length * own - round(length * own)) <= 1e-14 * length * own) return own;
    }
    return HUGE_VAL;
  });
  return longest * scale * graph.vertex_count < kUnreached<std::uint32_t> ? 1 / scale : 0;
}

template <class Distance>
Buffer<Distance> lengths_in(Context& context, GraphView graph, Metric metric, double unit) {
  return tabulate<Distance>(context, graph.arc_count, [=] __device__(Offset arc) {
    const double length = length_of(graph, arc, metric);
    return static_cast<Distance>(std::is_integral_v<Distance> ? round(length / unit) : length);
  });
}

template <class Distance>
Distances<Distance> measure_in(Context& context, const Arcs& arcs, Metric metric, double unit,
                               std::size_t slots) {
  return {lengths_in<Distance>(context, arcs.outgoing, metric, unit),
          arcs.incoming.targets == arcs.outgoing.targets
              ? Buffer<Distance>()
              : lengths_in<Distance>(context, arcs.incoming, metric, unit),
          Buffer<Distance>(context, slots * kGroupSize), unit};
}

/// One set of lists, as the kernels see it.
template <class Distance>
struct Measured {
  GraphView graph;
  const Distance* lengths;
  Distance* distances;
};

/// Has a whole warp call function(lane, slot, length, distance) for up to 32 arcs from `start` on,
/// with each lane's distance of the arc's other end. Lanes that `want` none get 0.
template <class Distance, class Function>
__device__ void for_each_arc(const Measured<Distance>& lists, std::uint32_t slot, Offset start,
                             bool wants, Function function) {
  const GraphView graph = lists.graph;
  const Vertex vertex = slot % graph.vertex_count;
  const auto count = static_cast<unsigned>(std::min(graph.end(vertex) - start, Offset{kWarpSize}));
  const Offset arc = start + min(lane_id(), count - 1);
  const std::uint32_t own_slot = slot - vertex + graph.targets[arc];
  const Distance own_length = lists.lengths[arc];
  for (unsigned first = 0; first < count; first += kInFlight) {
    std::uint32_t slots[kInFlight];
    Distance distances[kInFlight];
#pragma unroll
    for (unsigned step = 0; step < kInFlight; ++step) {
      slots[step] = __shfl_sync(kAllLanes, own_slot, static_cast<int>(first + step));
      distances[step] = wants ? lists.distances[own_cell(slots[step])] : 0;
    }
#pragma unroll
    for (unsigned step = 0; step < kInFlight; ++step) {
      const Distance length = __shfl_sync(kAllLanes, own_length, static_cast<int>(first + step));
      if (first + step < count) function(first + step, slots[step], length, distances[step]);
    }
  }
}

/// Only the sources whose distance fell in the round before have anything to pass on.
template <class Distance>
__global__ void __launch_bounds__(kSweepThreads)
    relax_kernel(Arcs arcs, Measured<Distance> lists, VisitQueue now, VisitQueue next) {
  now.share_out({0, 0}, *now.tail, kWarpSize, [&](Visit visit, unsigned first, unsigned stride) {
    visit.sources = now.arriving[visit.slot];
    // If this distance falls again meanwhile, the slot is in the next frontier too.
    const Distance here = lists.distances[own_cell(visit.slot)];
    const Vertex vertex = arcs.vertex_of(visit.slot);
    for (Offset start = arcs.outgoing.begin(vertex) + first - lane_id();
         start < arcs.outgoing.end(vertex); start += stride) {
      Visit nearer{0, 0};
      for_each_arc(lists, visit.slot, start, visit.has_own_source(),
                   [&](unsigned lane, std::uint32_t slot, Distance length, Distance there) {
                     const bool shorter = here + length < there;
                     if (shorter) lower(lists.distances + own_cell(slot), here + length);
                     const std::uint32_t sources = __ballot_sync(kAllLanes, shorter);
                     if (lane == lane_id()) nearer = {slot, sources};
                   });
      if (nearer.sources != 0) next.mark(nearer.slot, nearer.sources);
    }
  });
}

/// An undirected graph's lists serve both ways in one pass.
template <bool kIncoming, bool kOutgoing, class Distance>
void mark_arcs(Context& context, const Arcs& arcs, Measured<Distance> lists, LengthPathsView paths,
               std::size_t slots) {
  const GraphView graph = lists.graph;
  for_each_team(context, slots, [=] __device__(Team, std::uint32_t slot) {
    const Distance here = lists.distances[own_cell(slot)];
    const Vertex vertex = arcs.vertex_of(slot);
    std::uint32_t predecessors = 0;
    for (Offset start = graph.begin(vertex); start < graph.end(vertex); start += kWarpSize) {
      std::uint32_t coming = 0;
      std::uint32_t going = 0;
      for_each_arc(lists, slot, start, true,
                   [&](unsigned lane, std::uint32_t, Distance length, Distance there) {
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
    if (!kIncoming) return;
    const std::uint32_t tied = __ballot_sync(kAllLanes, predecessors > 1);
    if (lane_id() == 0) paths.tied[slot] = tied;
    if (predecessors > 1) paths.awaiting[own_cell(slot)] = predecessors;
  });
}

template <class Distance>
void start_at(Context& context, Arcs arcs, VisitQueue first, std::span<Distance> rows,
              const Vertex* sources, unsigned count) {
  for_each(context, rows.size(),
           [=] __device__(std::size_t cell) { rows[cell] = kUnreached<Distance>; });
  for_each(context, count, [=] __device__(unsigned index) {
    rows[own_cell(queue_source(arcs, first, sources, index))] = 0;
  });
}

template <class Distance>
void add_arrivals_from(Context& context, Arcs arcs, const Distances<Distance>& distances,
                       Arrivals* arrivals) {
  const std::span<const Distance> rows = distances.rows;
  const double unit = distances.unit;
  for_each_team(context, rows.size() / kGroupSize, [=] __device__(Team team, std::uint32_t slot) {
    const Distance units = rows[own_cell(slot)];
    const bool arrives = units > 0 && units < kUnreached<Distance>;
    const double distance = unit * units;
    const Arrivals all{team.sum(arrives ? 1.0 : 0.0), team.sum(arrives ? distance : 0.0),
                       team.sum(arrives ? 1 / distance : 0.0)};
    if (team.lane() == 0 && all.sources != 0) add_to(arrivals[arcs.vertex_of(slot)], all);
  });
}

}  // namespace

LengthPaths::LengthPaths(Context& context, const Arcs& arcs, Metric metric, std::size_t slots)
    : arcs_(arcs),
      slots_(slots),
      tied_(context, slots),
      awaiting_(context, slots * kGroupSize),
      on_arcs_(context, 2 * (slots / arcs.outgoing.vertex_count) * arcs.outgoing.arc_count),
      frontiers_(zeros<Visit>(context, 2 * slots)),
      queued_(zeros<std::uint32_t>(context, 2 * slots)),
      tails_(context, 2) {
  if (const double unit = whole_unit(context, arcs.outgoing, metric); unit != 0) {
    distances_ = measure_in<std::uint32_t>(context, arcs, metric, unit, slots);
  } else {
    distances_ = measure_in<double>(context, arcs, metric, 1, slots);
  }
}

VisitQueue LengthPaths::frontier(unsigned round) {
  const std::size_t start = round % 2 * slots_;
  return {frontiers_.data() + start, static_cast<std::uint32_t>(slots_), tails_.data() + round % 2,
          queued_.data() + start};
}

template <class Distance>
void LengthPaths::find_paths(Context& context, Distances<Distance>& distances,
                             const Vertex* sources, unsigned count) {
  const Measured<Distance> outgoing{arcs_.outgoing, distances.outgoing_lengths.data(),
                                    distances.rows.data()};
  clear(context, tails_);
  start_at<Distance>(context, arcs_, frontier(0), distances.rows, sources, count);
  for (unsigned round = 0;; ++round) {
    const VisitQueue next = frontier(round + 1);
    context.fill_bytes(next.tail, 0, sizeof(QueuePosition));
    launch(context, relax_kernel<Distance>, sweep_shape(context, slots_), arcs_, outgoing,
           frontier(round), next);
    queue_marked(context, arcs_, next, slots_);
    context.fill_bytes(frontier(round).arriving, 0, slots_ * sizeof(std::uint32_t));
    if (round % kRoundsUnchecked != kRoundsUnchecked - 1) continue;
    const QueuePosition tail = read_value(context, next.tail);
    if (tail.light == 0 && tail.heavy == 0) break;
  }
  if (distances.incoming_lengths.empty())
    return mark_arcs<true, true>(context, arcs_, outgoing, view(), slots_);
  const Measured<Distance> incoming{arcs_.incoming, distances.incoming_lengths.data(),
                                    distances.rows.data()};
  mark_arcs<true, false>(context, arcs_, incoming, view(), slots_);
  mark_arcs<false, true>(context, arcs_, outgoing, view(), slots_);
}

void LengthPaths::start(Context& context, const Vertex* sources, unsigned count) {
  std::visit([&](auto& distances) { find_paths(context, distances, sources, count); }, distances_);
}

void LengthPaths::add_arrivals(Context& context, Arrivals* arrivals) const {
  std::visit([&](const auto& distances) { add_arrivals_from(context, arcs_, distances, arrivals); },
             distances_);
}

}  // namespace weft::cuda
