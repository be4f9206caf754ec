// Power iteration. If a step changes no rank by more than a share e of (1 - damping) / n, which
// every vertex gets from jumps, then every rank is within that share e of its exact value.

#include "engine/centrality/pagerank.h"

#include <cmath>

#include "engine/traversal/degrees.h"
#include "engine/traversal/gather.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr double kRelativeError = 1e-4;
/// Asking how much has changed stalls a GPU.
constexpr unsigned kIterationsUnchecked = 4;

Buffer<double> loop_weights(Context& context, const Graph& graph, bool keep_loops) {
  auto weights = zeros<double>(context, graph.vertex_count());
  if (!keep_loops) return weights;
  const Buffer<SelfLoop> self_loops =
      upload(context, graph.self_loops.data(), graph.self_loops.size());
  const std::span<const SelfLoop> loops = self_loops;
  const std::span<double> weight_of = weights;
  const double ends = graph.directed ? 1 : 2;
  for_each(context, self_loops.size(), [=] WEFT_DEVICE(std::size_t index) {
    weight_of[loops[index].vertex] = ends * loops[index].weight;
  });
  return weights;
}

/// 1 over the weight that leaves each vertex, or 0 if none does.
Buffer<double> shares_per_weight(Context& context, GraphView outgoing, const double* loop_weight) {
  Buffer<double> shares = weighted_degrees(context, outgoing);
  const std::span<double> values = shares;
  const auto extreme = sum<Vertex>(context, shares.size(), [=] WEFT_DEVICE(Vertex vertex) {
    const double weight = values[vertex] + loop_weight[vertex];
    values[vertex] = weight == 0 ? 0 : 1 / weight;
    return weight != 0 && (weight < 1e-280 || weight > 1e280) ? 1U : 0U;
  });
  if (extreme != 0) throw InputError("the weights are too large or too small to add up");
  return shares;
}

}  // namespace

PageRank pagerank(Context& context, const ResidentGraph& graph, double damping, bool keep_loops) {
  const Vertex count = graph.vertex_count();
  if (count == 0) return {};
  const GraphView incoming = graph.incoming();
  const Buffer<double> loops = loop_weights(context, graph.host(), keep_loops);
  const double* const loop_weight = loops.data();
  const Buffer<double> shares = shares_per_weight(context, graph.outgoing(), loop_weight);
  const std::span<const double> share_of = shares;

  PageRank result{filled(context, count, 1.0 / count)};
  Buffer<double> offers(context, count);
  Buffer<double> changes(context, count);
  Buffer<double> dangling(context, 1);
  const std::span<double> rank_of = result.ranks;
  const std::span<double> offer_of = offers;
  const std::span<double> change_of = changes;
  double* const stranded = dangling.data();
  GatherPlan plan = plan_gather(context, incoming);

  // Each step shrinks the sum of the changes by the damping, so this many are sure to do.
  const double least_change = kRelativeError * (1 - damping) / count;
  const double most_iterations = 1 + std::log(least_change / 2) / std::log(damping);
  while (result.iterations < most_iterations) {
    reduce_into(
        context, count, 0.0,
        [=] WEFT_DEVICE(Vertex vertex) {
          offer_of[vertex] = rank_of[vertex] * share_of[vertex];
          return share_of[vertex] == 0 ? rank_of[vertex] : 0;
        },
        [] WEFT_DEVICE(double a, double b) { return a + b; }, stranded);
    gather(
        context, plan,
        [=] WEFT_DEVICE(Vertex from, Offset arc) { return offer_of[from] * incoming.weight(arc); },
        [=] WEFT_DEVICE(Vertex vertex, double total) {
          total += offer_of[vertex] * loop_weight[vertex];
          const double rank = damping * total + (1 - damping + damping * *stranded) / count;
          change_of[vertex] = std::abs(rank - rank_of[vertex]);
          rank_of[vertex] = rank;
        });
    if (auto* const observer = context.progress().observer<RankObserver>()) {
      observer->iterated(offers, result.ranks);
    }
    if (++result.iterations % kIterationsUnchecked != 0) continue;
    const double change =
        maximum(context, count, 0.0, [=] WEFT_DEVICE(Vertex vertex) { return change_of[vertex]; });
    if (change <= least_change) break;
    context.progress().advance(std::log(change) / std::log(least_change));
  }
  return result;
}

}  // namespace weft::WEFT_BACKEND
