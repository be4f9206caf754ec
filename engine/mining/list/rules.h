#pragma once

#include "engine/mining/list/edge_set_rule.h"
#include "engine/mining/list/query_rule.h"
#include "engine/mining/list/vertex_set_rule.h"

namespace weft {

struct Graph;

/// A query's tables and graph, in the memory of whoever applies its rule.
struct RuleData {
  Growth growth;
  LabelledGraph graph;
  bool prunes;
  const PlanStep* steps;
  const std::uint8_t* shapes_by_code;
  const Transition* transitions;
  std::uint32_t transition_count;
  bool has_demands = false;
  const PlacedCondition* conditions = nullptr;
  unsigned condition_count = 0;
  const std::uint32_t* ties = nullptr;
  unsigned depth = 0;

  QueryRule query_rule() const {
    return {{graph, steps, prunes}, graph, conditions, condition_count, ties, depth};
  }

  template <class Use>
  decltype(auto) apply(Use use) const {
    if (has_demands) return use(query_rule());
    if (growth == Growth::kPattern) return use(PatternRule{graph, steps, prunes});
    if (growth == Growth::kVertexSets) return use(VertexSetRule{graph, shapes_by_code});
    return use(EdgeSetRule{graph, transitions, transition_count});
  }
};

/// For the host. It points into both arguments.
RuleData host_rule_data(const Graph& graph, const Query& query);

/// The table that tags the query's sets of vertices.
const std::vector<std::uint8_t>& shapes_for(const Query& query);

}  // namespace weft
