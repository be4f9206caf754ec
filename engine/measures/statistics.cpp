#include "engine/measures/statistics.h"

#include <cmath>

#include "engine/community/modularity.h"
#include "engine/core/bits.h"
#include "engine/traversal/gather.h"
#include "engine/traversal/hops.h"
#include "engine/triangles/triangles.h"

namespace weft::WEFT_BACKEND {
namespace {

/// From here on, a search from each source alone costs less than passing over all arcs at each hop.
constexpr Vertex kMostHopsTogether = 48;

struct Reached {
  Offset pairs;
  Offset hops;
  std::uint64_t farthest;  ///< Its hops, and below them the vertex.
};

template <class Function>
Reached add_reached(Context& context, Vertex count, HopTotals& totals, Function reached_at) {
  const Reached all =
      reduce(context, count, Reached{0, 0, 0}, reached_at, [] WEFT_DEVICE(Reached a, Reached b) {
        return Reached{a.pairs + b.pairs, a.hops + b.hops,
                       a.farthest > b.farthest ? a.farthest : b.farthest};
      });
  totals.pairs += static_cast<double>(all.pairs);
  totals.hops += static_cast<double>(all.hops);
  if (all.farthest >> 32 > totals.longest) {
    totals.longest = all.farthest >> 32;
    totals.farthest = static_cast<Vertex>(all.farthest);
  }
  return all;
}

void search_alone(Context& context, const ResidentGraph& graph, Vertex source, HopTotals& totals) {
  const Buffer<Vertex> hops = count_hops(context, graph.outgoing(), graph.incoming(), source);
  const std::span<const Vertex> hops_to = hops;
  add_reached(context, graph.vertex_count(), totals, [=] WEFT_DEVICE(Vertex vertex) {
    const Offset own = hops_to[vertex];
    return own == 0 || own == kNoVertex ? Reached{0, 0, 0} : Reached{1, own, own << 32 | vertex};
  });
}

/// A bit for each source (Then and others 2014). Returns the number of passes.
Vertex search_together(Context& context, GraphView incoming, const std::vector<Vertex>& sources,
                       HopTotals& totals) {
  const Vertex count = incoming.vertex_count;
  auto seen = zeros<std::uint64_t>(context, count);
  const std::span<std::uint64_t> seen_by = seen;
  const Buffer<Vertex> listed = upload(context, sources);
  const std::span<const Vertex> source_at = listed;
  for_each(context, listed.size(),
           [=] WEFT_DEVICE(std::size_t bit) { seen_by[source_at[bit]] = std::uint64_t{1} << bit; });
  const std::uint64_t everyone = ~std::uint64_t{0} >> (kSourcesAtOnce - sources.size());
  Buffer<std::uint64_t> fresh = clone(context, seen);
  Buffer<std::uint64_t> next(context, count);
  for (Offset hops = 1;; ++hops, fresh.swap(next)) {
    const std::span<const std::uint64_t> before = fresh;
    const std::span<std::uint64_t> now = next;
    for_each(context, count, [=] WEFT_DEVICE(Vertex vertex) {
      std::uint64_t arriving = seen_by[vertex];
      for (Offset arc = incoming.begin(vertex); arc < incoming.end(vertex) && arriving != everyone;
           ++arc)
        arriving |= before[incoming.targets[arc]];
      now[vertex] = arriving & ~seen_by[vertex];
      seen_by[vertex] = arriving;
    });
    const Reached reached = add_reached(context, count, totals, [=] WEFT_DEVICE(Vertex vertex) {
      const Offset pairs = count_bits(now[vertex]);
      return Reached{pairs, pairs * hops, pairs != 0 ? hops << 32 | vertex : 0};
    });
    if (reached.pairs == 0) return hops;
  }
}

}  // namespace

Offset count_mutual_arcs(Context& context, GraphView outgoing) {
  return sum<Offset>(context, outgoing.arc_count, [=] WEFT_DEVICE(Offset arc) {
    const Vertex source = segment_holding(outgoing.offsets, outgoing.vertex_count, arc);
    const Vertex target = outgoing.targets[arc];
    const Offset back =
        first_at_least(outgoing.targets, outgoing.begin(target), outgoing.end(target), source);
    return Offset{back != outgoing.end(target) && outgoing.targets[back] == source};
  });
}

double degree_assortativity(Context& context, const ResidentGraph& graph) {
  const GraphView outgoing = graph.outgoing();
  const GraphView incoming = graph.incoming();
  const Vertex count = outgoing.vertex_count;
  const auto arcs = static_cast<double>(outgoing.arc_count);
  // A vertex is at that end of as many arcs as its degree.
  const auto moment = [&](GraphView lists, double about, int power) {
    return sum<double>(context, count,
                       [=] WEFT_DEVICE(Vertex vertex) {
                         const double off = lists.degree(vertex) - about;
                         return lists.degree(vertex) * (power == 2 ? off * off : off);
                       }) /
           arcs;
  };
  if (arcs == 0) return NAN;
  const double out_mean = moment(outgoing, 0, 1);
  const double in_mean = moment(incoming, 0, 1);
  const double spread = std::sqrt(moment(outgoing, out_mean, 2) * moment(incoming, in_mean, 2));
  Buffer<double> products(context, count);
  const std::span<double> product_of = products;
  GatherPlan plan = plan_gather(context, outgoing);
  gather(
      context, plan,
      [=] WEFT_DEVICE(Vertex target, Offset) { return incoming.degree(target) - in_mean; },
      [=] WEFT_DEVICE(Vertex source, double total) {
        product_of[source] = total * (outgoing.degree(source) - out_mean);
      });
  const auto covariance =
      sum<double>(context, count, [=] WEFT_DEVICE(Vertex vertex) { return product_of[vertex]; });
  return spread > 1e-9 ? covariance / arcs / spread : NAN;
}

Clustering measure_clustering(Context& context, GraphView graph) {
  const TriangleCounts triangles = count_triangles(context, orient(context, graph), true);
  const Buffer<double> coefficients = clustering_coefficients(context, graph, triangles.per_vertex);
  const std::span<const double> coefficient_of = coefficients;
  const auto wedges = sum<double>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return graph.degree(vertex) * (graph.degree(vertex) - 1.0) / 2;
  });
  const auto total = sum<double>(context, graph.vertex_count,
                                 [=] WEFT_DEVICE(Vertex vertex) { return coefficient_of[vertex]; });
  return {wedges > 0 ? 3 * static_cast<double>(triangles.total) / wedges : NAN,
          total / graph.vertex_count};
}

double add_hop_totals(Context& context, const ResidentGraph& graph,
                      const std::vector<Vertex>& sources, HopTotals& totals) {
  const auto size = static_cast<double>(graph.outgoing().arc_count + graph.vertex_count());
  if (sources.size() > 1 && totals.longest <= kMostHopsTogether)
    return size * search_together(context, graph.incoming(), sources, totals);
  for (const Vertex source : sources) search_alone(context, graph, source, totals);
  // Its steps jump about in memory.
  return 4 * size * static_cast<double>(sources.size());
}

double modularity_of(Context& context, GraphView graph, const Partition& groups) {
  return exact_modularity(context, graph, groups, {});
}

}  // namespace weft::WEFT_BACKEND
