#include "engine/mining/list/query.h"

#include <utility>

#include "engine/mining/labels.h"
#include "engine/mining/list/planned_conditions.h"
#include "engine/mining/list/rules.h"

namespace weft {

bool Query::is_directed() const { return labels && labels->directed; }

bool Query::has_demands() const {
  return conditions || !plan.ties.empty() ||
         std::ranges::any_of(
             plan.steps, [](const PlanStep& step) { return (step.gaps[0] | step.gaps[1]) != 0; });
}

bool Query::is_plain_clique() const {
  return is_plain() && prefix.size() == 0 && pattern.shape.edges.size() == depth * (depth - 1) / 2;
}

Query pattern_query(NamedPattern pattern, bool induced, std::shared_ptr<const Labels> labels) {
  return pattern_query(std::move(pattern), induced, std::move(labels), {});
}

Query pattern_query(NamedPattern pattern, bool induced, std::shared_ptr<const Labels> labels,
                    std::vector<Condition> conditions) {
  if (labels && !labels->of_vertices() && !labels->of_edges() && !labels->directed)
    labels = nullptr;
  const Labels none;
  const Labels& heeded = labels ? *labels : none;
  PlaceSet tested = 0;
  for (const Condition& condition : conditions) tested |= condition.vertices;
  Query query{.depth = pattern.shape.size(), .labels = labels, .induced = induced};
  query.plan = plan_matching(with_labels_of(heeded, pattern, query.label_sets), induced,
                             heeded.vertices.summary().category_sizes, tested);
  if (!conditions.empty()) {
    query.conditions = std::make_shared<PlannedConditions>(std::move(conditions), query.plan.order);
  }
  if (!heeded.of_vertices()) {
    pattern.label_names.clear();
    std::ranges::fill(pattern.shape.labels, 0);
  }
  if (!heeded.of_edges()) {
    pattern.edge_label_names.clear();
    for (PatternEdge& edge : pattern.shape.edges) edge.label = 0;
    std::ranges::sort(pattern.shape.edges);
  }
  query.pattern = std::move(pattern);
  return query;
}

RuleData host_rule_data(const Graph& graph, const Query& query) {
  RuleData data{query.growth,
                {{graph.undirected.view()}},
                query.prunes,
                query.plan.steps.data(),
                shapes_for(query).data(),
                nullptr,
                0};
  data.graph.by_degree = query.by_degree;
  data.graph.label_sets = query.label_sets.data();
  if (query.labels) {
    data.graph.labels = query.labels->vertices.cells().codes.data();
    data.graph.arc_labels = query.labels->arcs.cells().codes.data();
    data.graph.ways = query.labels->ways.data();
    if (query.labels->repeats_arcs(graph))
      static_cast<GraphView&>(data.graph) = query.labels->lists.view();
  }
  if (query.lattice) {
    data.transitions = query.lattice->transitions.data();
    data.transition_count = query.lattice->transitions.size();
  }
  data.has_demands = query.has_demands();
  data.depth = query.depth;
  if (!query.plan.ties.empty()) data.ties = query.plan.ties.data();
  if (query.conditions) {
    data.conditions = query.conditions->on_host.data();
    data.condition_count = query.conditions->on_host.size();
  }
  return data;
}

const std::vector<std::uint8_t>& shapes_for(const Query& query) {
  return query.growth == Growth::kVertexSets && query.is_directed() ? directed_motifs_by_code()
                                                                    : shapes_by_code();
}

}  // namespace weft
