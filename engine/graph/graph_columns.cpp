#include "engine/graph/graph_columns.h"

#include <algorithm>

#include "engine/core/text.h"
#include "engine/graph/edge_numbers.h"
#include "engine/table/column_builder.h"
#include "engine/table/readings.h"

namespace weft {

Column degree_column(const Graph& graph) {
  return Column::deferred(kDegreeColumn, graph.vertex_count(), [csr = graph.undirected] {
    const GraphView lists = csr.view();
    std::vector<double> degrees(lists.vertex_count);
    for (Vertex vertex = 0; vertex < degrees.size(); ++vertex)
      degrees[vertex] = lists.degree(vertex);
    return degrees;
  });
}

Column edge_weight_column(const std::shared_ptr<const Graph>& graph) {
  return Column::deferred(kWeightColumn, graph->edge_count(), [graph] {
    std::vector<double> weights(graph->edge_count());
    for_each_edge(*graph, Progress(), [&](const NumberedEdge& edge) {
      if (edge.number < weights.size()) weights[edge.number] = edge.weight;
    });
    return weights;
  });
}

Column row_weight_column(const Graph& graph) {
  const ShownRows& rows = rows_of(graph);
  const SharedArray<double>& weights = rows.store->rows.weights;
  const Column all(kWeightColumn, {.type = ValueType::kReal,
                                   .size = static_cast<RowNumber>(weights.size()),
                                   .reals = weights,
                                   .validity = validity_of(weights.size(), [&](std::size_t row) {
                                     return weights[row] != kNoWeight;
                                   })});
  return rows.picks ? all.picked(*rows.picks) : all;
}

SharedArray<RowNumber> row_ends(const Graph& graph, bool sources) {
  const ShownRows& rows = rows_of(graph);
  if (!rows.picks) return sources ? rows.store->rows.sources : rows.store->rows.targets;
  std::vector<RowNumber> ends(rows.size());
  for (RowNumber row = 0; row < ends.size(); ++row)
    ends[row] = sources ? rows[row].source : rows[row].target;
  return ends;
}

Column vertex_labels(const Graph& graph, const Table& computed, const std::string& name) {
  for (const Table* const table : {&computed, &graph.attributes}) {
    if (const Column* const column = find_column(*table, name)) return as_labels(*column);
  }
  refuse_labels("vertex", name, graph.attributes);
}

void refuse_labels(const std::string& kind, const std::string& name, const Table& choices) {
  throw UsageError("the graph has no " + kind + " attribute " + excerpt(name) +
                   " to take labels from; it has " + list_some(names_of(choices)));
}

}  // namespace weft
