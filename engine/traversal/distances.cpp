#include "engine/traversal/distances.h"

#include <cmath>
#include <cstring>

#include <bit>
#include "engine/traversal/dijkstra.h"
#include "engine/traversal/scatter.h"

namespace weft::WEFT_BACKEND {
namespace {

struct BreadthFirst {
  Vertex* hops;

  WEFT_DEVICE void apply(Vertex /*vertex*/) const {}
  WEFT_DEVICE bool scatter(Vertex from, Vertex to, Offset /*arc*/) const {
    return atomic_load(hops + to) == kNoVertex &&
           atomic_compare_swap(hops + to, kNoVertex, atomic_load(hops + from) + 1) == kNoVertex;
  }
};

/// Doubles that are not negative order as their bits do.
WEFT_DEVICE std::uint64_t bits_of(double value) {
  std::uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

/// Bellman and Ford's method, on the vertices whose distance has just fallen.
struct Relaxation {
  GraphView graph;
  Metric metric;
  double* distances;
  std::uint64_t* offers;  ///< The bits of the least distance that each vertex has been offered.

  WEFT_DEVICE void apply(Vertex vertex) const {
    const std::uint64_t offer = atomic_load(offers + vertex);
    memcpy(distances + vertex, &offer, sizeof offer);
  }
  WEFT_DEVICE bool scatter(Vertex from, Vertex to, Offset arc) const {
    const std::uint64_t offer = bits_of(distances[from] + length_of(graph, arc, metric));
    if (offer >= atomic_load(offers + to)) return false;
    return atomic_min(offers + to, offer) == bits_of(distances[to]);  // the step's first offer
  }
};

/// Relaxing can take quadratic time. This many passes' worth is about what Dijkstra's method costs.
constexpr std::uint64_t kMostPasses = Team::kSize == 1 ? 8 : 64;

/// Empty if relaxing proved too slow.
Buffer<double> relax_from(Context& context, GraphView graph, Vertex source, Metric metric) {
  auto distances = filled(context, graph.vertex_count, HUGE_VAL);
  auto offers = tabulate<std::uint64_t>(
      context, graph.vertex_count,
      [=] WEFT_DEVICE(Vertex vertex) { return bits_of(vertex == source ? 0 : HUGE_VAL); });
  ActiveSet frontier(context, graph.vertex_count);
  const bool settled = scatter_observably(
      context, frontier, graph, filled(context, 1, source),
      Relaxation{graph, metric, distances.data(), offers.data()}, offers,
      [](std::uint64_t bits) { return std::bit_cast<double>(bits); },
      kMostPasses * (graph.vertex_count + graph.arc_count));
  return settled ? std::move(distances) : Buffer<double>();
}

Buffer<double> lengths_from(Context& context, const ResidentGraph& graph, Vertex source,
                            Metric metric) {
  Buffer<double> distances = relax_from(context, graph.outgoing(), source, metric);
  if (!distances.empty()) return distances;
  std::vector<double> on_host(graph.vertex_count(), HUGE_VAL);
  visit_by_distance(graph.host_arcs().view(), source, metric, on_host.data(),
                    [&](Vertex) { context.progress().throw_if_cancelled(); });
  return upload(context, on_host);
}

Buffer<double> hops_from(Context& context, GraphView graph, Vertex source) {
  const Buffer<Vertex> counts = count_hops(context, graph, source);
  const Vertex* const hops = counts.data();
  return tabulate<double>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return hops[vertex] == kNoVertex ? HUGE_VAL : hops[vertex];
  });
}

}  // namespace

Buffer<Vertex> count_hops(Context& context, GraphView graph, Vertex source) {
  auto hops = tabulate<Vertex>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return vertex == source ? 0 : kNoVertex;
  });
  ActiveSet frontier(context, graph.vertex_count);
  scatter_observably(context, frontier, graph, filled(context, 1, source),
                     BreadthFirst{hops.data()}, hops,
                     [](Vertex count) { return count == kNoVertex ? HUGE_VAL : count; });
  return hops;
}

Distances distances_from(Context& context, const ResidentGraph& graph, Vertex source,
                         Metric metric) {
  Distances result{metric == Metric::kHops ? hops_from(context, graph.outgoing(), source)
                                           : lengths_from(context, graph, source, metric)};
  double* const values = result.values.data();
  result.reached = sum<Vertex>(context, graph.vertex_count(), [=] WEFT_DEVICE(Vertex vertex) {
    if (values[vertex] != HUGE_VAL) return 1U;
    values[vertex] = std::numeric_limits<double>::quiet_NaN();
    return 0U;
  });
  return result;
}

}  // namespace weft::WEFT_BACKEND
