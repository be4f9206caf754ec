#include "engine/traversal/edge_lengths.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/core/error.h"
#include "engine/graph/weights.h"
#include "engine/traversal/weight_range.h"

namespace weft {

Parameter weight_as_parameter() {
  return {.name = "weight-as",
          .label = "Weight as",
          .help = "What an edge's weight is: its length, its strength (1 / length), or nothing",
          .kind = ParameterKind::kChoice,
          .unset_meaning = "As the graph says",
          .choices = {"length", "strength", "ignore"},
          .in_form = false};
}

EdgeLengths choose_edge_lengths(Context& context, const ResidentGraph& graph, PathUse use) {
  const Csr& arcs = graph.host_arcs();
  if (arcs.weights.empty()) return {};
  const WeightMeaning meaning = graph.host().weight_rule.meaning;
  if (meaning == WeightMeaning::kIgnored) return {Metric::kHops, 1, " Weights are ignored."};

  const bool inverse = meaning == WeightMeaning::kStrength;
  const std::string way_out = "; --weight-as ignore counts edges instead";
  const auto [least, most] = weight_range(context, graph.outgoing());
  constexpr double kLeastPositive = std::numeric_limits<double>::min();
  if (least < kLeastPositive && (inverse || use == PathUse::kCounted)) {
    require_weights_from(kLeastPositive, graph.host(), arcs,
                         "shortest paths need weights above 0" + way_out);
  } else if (least < 0) {
    require_weights_from(0, graph.host(), arcs, "distances need weights of 0 or more" + way_out);
  }
  const double longest = inverse ? 1 / least : most;
  const double count = graph.vertex_count();
  if (!std::isfinite(count * count * longest) ||
      (use == PathUse::kCounted && most / least * count > 0x1p52)) {
    throw InputError("the weights range too widely for path lengths to be added up" + way_out);
  }
  return {inverse ? Metric::kInverseWeight : Metric::kWeight, least == most ? longest : 0,
          inverse ? " An edge's length is 1 over its weight." : " An edge's length is its weight."};
}

}  // namespace weft
