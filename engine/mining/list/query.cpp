#include "engine/mining/list/query.h"

#include <utility>

#include "engine/mining/labels.h"
#include "engine/mining/list/rules.h"

namespace weft {

bool Query::is_plain_clique() const {
  return growth == Growth::kPattern && !labels && prefix.size() == 0 &&
         pattern.shape.edges.size() == depth * (depth - 1) / 2;
}

Query pattern_query(NamedPattern pattern, bool induced, std::shared_ptr<const Labels> labels) {
  if (labels && !labels->of_vertices() && !labels->of_edges()) labels = nullptr;
  const Labels none;
  const Labels& heeded = labels ? *labels : none;
  Plan plan = plan_matching(with_labels_of(heeded, pattern), induced,
                            heeded.vertices.summary().category_sizes);
  if (!heeded.of_vertices()) pattern.label_names.clear();
  if (!heeded.of_edges()) pattern.edge_label_names.clear();
  return {.depth = pattern.shape.size(),
          .labels = std::move(labels),
          .pattern = std::move(pattern),
          .induced = induced,
          .plan = std::move(plan)};
}

RuleData host_rule_data(const Graph& graph, const Query& query) {
  RuleData data{query.growth,
                {{graph.undirected.view()}},
                query.prunes,
                query.plan.steps.data(),
                shapes_by_code().data(),
                nullptr,
                0};
  data.graph.by_degree = query.by_degree;
  if (query.labels) {
    data.graph.labels = query.labels->vertices.cells().codes.data();
    data.graph.arc_labels = query.labels->arcs.cells().codes.data();
    if (query.labels->repeats_arcs(graph))
      static_cast<GraphView&>(data.graph) = query.labels->lists.view();
  }
  if (query.lattice) {
    data.transitions = query.lattice->transitions.data();
    data.transition_count = query.lattice->transitions.size();
  }
  return data;
}

}  // namespace weft
