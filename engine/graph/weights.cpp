#include "engine/graph/weights.h"

#include <algorithm>
#include <cmath>

#include "engine/core/error.h"
#include "engine/core/search.h"
#include "engine/core/text.h"

namespace weft {
namespace {

[[noreturn]] void refuse_weight(const Graph& graph, Vertex from, Vertex to, double weight,
                                const std::string& need) {
  throw InputError("the edge between '" + std::string(graph.ids[from]) + "' and '" +
                   std::string(graph.ids[to]) + "' has the weight " + format_exact(weight) +
                   ", and " + need);
}

}  // namespace

void require_weights_from(double least, const Graph& graph, const Csr& arcs,
                          const std::string& need) {
  const auto* const low =
      std::ranges::find_if(arcs.weights, [=](double weight) { return weight < least; });
  if (low == arcs.weights.end()) return;
  const Offset arc = low - arcs.weights.begin();
  refuse_weight(graph, segment_holding(arcs.offsets.data(), graph.vertex_count(), arc),
                arcs.targets[arc], *low, need);
}

void require_strengths(const Graph& graph, const Csr& arcs, bool keep_loops,
                       const std::string& analysis) {
  const std::string need = analysis + " needs weights of 0 or more; --unweighted ignores them";
  require_weights_from(0, graph, arcs, need);
  if (!keep_loops) return;
  for (const SelfLoop& loop : graph.self_loops) {
    if (loop.weight < 0) refuse_weight(graph, loop.vertex, loop.vertex, loop.weight, need);
  }
}

std::string describe_self_loops(const Graph& graph, bool keep_loops, bool directed) {
  if (graph.self_loops.empty()) return "";
  if (!keep_loops) return " Self-loops are ignored.";
  return directed ? " A self-loop counts as an arc."
                  : " A self-loop counts twice in its vertex's degree.";
}

Graph without_weights(Graph graph) {
  graph.weighted = false;
  graph.undirected.weights = graph.outgoing.weights = graph.incoming.weights = {};
  std::vector<SelfLoop> loops(graph.self_loops.begin(), graph.self_loops.end());
  for (SelfLoop& loop : loops) loop.weight = 1;
  graph.self_loops = std::move(loops);
  return graph;
}

std::shared_ptr<const Graph> with_strengths(std::shared_ptr<const Graph> graph) {
  const WeightMeaning meaning =
      graph->weighted ? graph->weight_rule.meaning : WeightMeaning::kUnknown;
  if (meaning == WeightMeaning::kIgnored) return std::make_shared<Graph>(without_weights(*graph));
  if (meaning != WeightMeaning::kLength) return graph;

  double shortest = HUGE_VAL;
  for (const double length : graph->arcs().weights) {
    if (length > 0) shortest = std::min(shortest, length);
  }
  if (std::isinf(shortest)) shortest = 1;
  // A negative length stays as it is, for the analysis to refuse.
  const auto strength_of = [shortest](double length) {
    constexpr double kShortest = 1e-150;  // sums of strengths stay finite
    return length < 0 ? length : 1 / std::max(length == 0 ? shortest : length, kShortest);
  };
  const auto strong = std::make_shared<Graph>(*graph);
  for (Csr* const lists : {&strong->undirected, &strong->outgoing, &strong->incoming}) {
    std::vector<double> strengths(lists->weights.size());
    std::ranges::transform(lists->weights, strengths.begin(), strength_of);
    lists->weights = std::move(strengths);
  }
  std::vector<SelfLoop> loops(graph->self_loops.begin(), graph->self_loops.end());
  for (SelfLoop& loop : loops) loop.weight = strength_of(loop.weight);
  strong->self_loops = std::move(loops);
  strong->weight_rule.meaning = WeightMeaning::kStrength;
  return strong;
}

}  // namespace weft
