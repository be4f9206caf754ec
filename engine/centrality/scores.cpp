#include "engine/centrality/scores.h"

#include "engine/analysis/edge_values.h"

namespace weft::WEFT_BACKEND {

Buffer<double> vertex_betweenness(Context& context, const PathSums& sums, double scale) {
  const std::span<const double> dependencies = sums.dependencies;
  return tabulate<double>(context, sums.dependencies.size(),
                          [=] WEFT_DEVICE(Vertex vertex) { return scale * dependencies[vertex]; });
}

Buffer<double> edge_betweenness(Context& context, const ResidentGraph& graph, const PathSums& sums,
                                double scale) {
  const std::span<const double> flows = sums.flows;
  const GraphView lists = graph.outgoing();
  const bool directed = graph.host().directed;
  return tabulate_edges(context, graph, [=] WEFT_DEVICE(Vertex source, Vertex target, Offset arc) {
    if (directed) return scale * flows[arc];
    const Offset back =
        first_at_least(lists.targets, lists.begin(target), lists.end(target), source);
    return scale * (flows[arc] + flows[back]);
  });
}

Buffer<double> closeness(Context& context, const PathSums& sums, double scale) {
  const std::span<const Arrivals> arrivals = sums.arrivals;
  const double others = static_cast<double>(sums.arrivals.size()) - 1;
  return tabulate<double>(context, sums.arrivals.size(), [=] WEFT_DEVICE(Vertex vertex) {
    const Arrivals here = arrivals[vertex];
    return here.sources == 0 ? 0 : scale * (here.sources / others) * (here.sources / here.distance);
  });
}

Buffer<double> harmonic_centrality(Context& context, const PathSums& sums, double scale) {
  const std::span<const Arrivals> arrivals = sums.arrivals;
  return tabulate<double>(context, sums.arrivals.size(), [=] WEFT_DEVICE(Vertex vertex) {
    return scale * arrivals[vertex].inverse_distance;
  });
}

}  // namespace weft::WEFT_BACKEND
