#pragma once

// The distances that a forward sweep has found, summed for closeness.

#include "engine/centrality/cuda/sweep.cuh"
#include "engine/centrality/path_sums.h"

namespace weft::cuda {

__device__ inline void add_to(Arrivals& total, Arrivals more) {
  atomic_add(&total.sources, more.sources);
  atomic_add(&total.distance, more.distance);
  atomic_add(&total.inverse_distance, more.inverse_distance);
}

/// A visit's distance is its level, which its place in the queue tells.
inline void add_arrivals_by_hops(Context& context, Arcs arcs, VisitQueue queue,
                                 const QueuePosition* level_starts, SweepStatus status,
                                 Arrivals* arrivals) {
  const std::uint32_t lights = status.tail.light;
  for_each(context, std::size_t{lights} + status.tail.heavy, [=] __device__(std::size_t index) {
    const bool heavy = index >= lights;
    const auto place = static_cast<std::uint32_t>(heavy ? index - lights : index);
    const unsigned level = first_index_where(0U, status.depth, [&](unsigned earlier) {
      const QueuePosition end = level_starts[earlier + 1];
      return place < (heavy ? end.heavy : end.light);
    });
    if (level == 0) return;
    const Visit visit = heavy ? queue.heavy(place) : queue.visits[place];
    const double sources = __popc(visit.sources);
    add_to(arrivals[arcs.vertex_of(visit.slot)], {sources, sources * level, sources / level});
  });
}

}  // namespace weft::cuda
