#include "engine/measures/constraint.h"

#include <cmath>

#include "engine/traversal/degrees.h"
#include "engine/traversal/gather.h"

namespace weft::WEFT_BACKEND {
namespace {

WEFT_DEVICE double weight_between(GraphView graph, Vertex source, Vertex target) {
  const Offset arc = first_at_least(graph.targets, graph.begin(source), graph.end(source), target);
  return arc != graph.end(source) && graph.targets[arc] == target ? graph.weight(arc) : 0;
}

/// For each arc of the undirected lists, the weights both ways.
Buffer<double> mutual_weights(Context& context, GraphView lists, GraphView arcs) {
  Buffer<double> weights(context, lists.arc_count);
  const std::span<double> weight_at = weights;
  for_each_in_segments(context, lists.offsets, lists.vertex_count, lists.arc_count,
                       [=] WEFT_DEVICE(Vertex vertex, Offset arc) {
                         weight_at[arc] = weight_between(arcs, vertex, lists.targets[arc]) +
                                          weight_between(arcs, lists.targets[arc], vertex);
                       });
  return weights;
}

}  // namespace

Buffer<double> burt_constraint(Context& context, const ResidentGraph& graph) {
  GraphView ties = graph.undirected();
  const Buffer<double> weights =
      graph.host().directed ? mutual_weights(context, ties, graph.outgoing()) : Buffer<double>();
  if (!weights.empty()) ties.weights = weights.data();
  const Buffer<double> strengths = weighted_degrees(context, ties);
  const std::span<const double> strength_of = strengths;

  // Each tie with what reaches its other end through shared neighbours, which is the same both
  // ways.
  Buffer<double> invested(context, ties.arc_count);
  const std::span<double> invested_in = invested;
  constexpr Offset kArcsAtOnce = 1 << 20;  // between two looks for a cancel
  for (Offset first = 0; first < ties.arc_count; first += kArcsAtOnce) {
    const Offset count = std::min(Offset{kArcsAtOnce}, ties.arc_count - first);
    for_each_team(context, count, [=] WEFT_DEVICE(Team team, Offset index) {
      const Offset arc = first + index;
      const Vertex one = segment_holding(ties.offsets, ties.vertex_count, arc);
      const Vertex other = ties.targets[arc];
      if (ties.degree(one) != ties.degree(other) ? ties.degree(one) > ties.degree(other)
                                                 : one > other)
        return;
      double total = 0;
      for (Offset onward = ties.begin(one) + team.lane(); onward < ties.end(one);
           onward += Team::kSize) {
        const Vertex third = ties.targets[onward];
        const double closing = weight_between(ties, other, third);
        if (closing != 0) total += ties.weight(onward) * closing / strength_of[third];
      }
      total = team.sum(total) + ties.weight(arc);
      if (team.lane() != 0) return;
      invested_in[arc] =
          invested_in[first_at_least(ties.targets, ties.begin(other), ties.end(other), one)] =
              total;
    });
    context.synchronize();
    context.progress().advance(static_cast<double>(first + count) /
                               static_cast<double>(ties.arc_count));
  }
  Buffer<double> constraints(context, ties.vertex_count);
  const std::span<double> constraint_of = constraints;
  GatherPlan plan = plan_gather(context, ties);
  gather(
      context, plan,
      [=] WEFT_DEVICE(Vertex, Offset arc) { return invested_in[arc] * invested_in[arc]; },
      [=] WEFT_DEVICE(Vertex vertex, double total) {
        const double strength = strength_of[vertex];
        constraint_of[vertex] = strength > 0 ? total / (strength * strength) : NAN;
      });
  return constraints;
}

}  // namespace weft::WEFT_BACKEND
