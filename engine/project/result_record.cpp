#include <algorithm>
#include <cmath>

#include "engine/project/records.h"

namespace weft {
namespace {

/// How many values a column may have. Those of edges may leave the self-loops out.
struct RowCount {
  Offset least;
  Offset most;
};

void transfer_column(Record& record, Column& column, RowCount rows) {
  std::string name = column.name;
  std::string kind = column.is_category() ? "groups" : "amounts";
  std::vector<double> values = column.numbers();
  std::vector<RowNumber> sizes =
      column.is_category() ? column.summary().category_sizes : std::vector<RowNumber>();
  record.field("name", name);
  record.field("kind", kind);
  record.array("values", values);
  record.array("group_sizes", sizes);
  if (!record.reading()) return;
  record.require(values.size() >= rows.least && values.size() <= rows.most,
                 "a column does not fit its graph");
  values.resize(rows.least);
  if (kind != "groups") {
    column = Column::of_reals(name, std::move(values));
    return;
  }
  std::vector<std::uint32_t> groups(values.size(), kNoRow);
  for (std::size_t row = 0; row < groups.size(); ++row) {
    if (std::isnan(values[row])) continue;
    record.require(values[row] >= 0 && values[row] < sizes.size(), "a group does not exist");
    groups[row] = static_cast<std::uint32_t>(values[row]);
  }
  column = Column::of_categories(name, std::move(groups), sizes.size());
}

void transfer_subgraph(Record& record, Subgraph& part, Vertex vertex_count) {
  std::vector<Vertex> edges;
  for (const auto& [from, to] : part.edges) edges.insert(edges.end(), {from, to});
  for (const auto& [key, vertices] :
       {std::pair{"ends", &part.ends}, std::pair{"vertices", &part.vertices},
        std::pair{"edges", &edges}}) {
    record.array(key, *vertices);
    record.require(std::ranges::all_of(*vertices, [&](Vertex one) { return one < vertex_count; }),
                   "a result names a vertex that does not exist");
  }
  part.edges.resize(edges.size() / 2);
  for (std::size_t edge = 0; edge < part.edges.size(); ++edge) {
    part.edges[edge] = {edges[2 * edge], edges[2 * edge + 1]};
  }
}

void transfer_summary(Record& record, Result& result) {
  record.field("json", result.json);
  record.field("definition", result.definition);
  record.field("warnings", result.warnings);
  record.field("estimate", result.is_estimate);
  record.field("compute_seconds", result.compute_seconds);
  record.field("prepare_seconds", result.prepare_seconds);
  record.list("facts", result.facts, [](Record& item, Fact& fact) {
    item.field("label", fact.label);
    item.field("value", fact.value);
  });
  record.list("tables", result.tables, [](Record& item, SummaryTable& table) {
    item.field("rows", table);
    item.require(std::ranges::none_of(table, &std::vector<std::string>::empty),
                 "a table has an empty row");
  });
}

}  // namespace

void transfer_finding(Record& record, Finding& finding) {
  const Graph& graph = *finding.scope->graph;
  const RowCount vertices{graph.vertex_count(), graph.vertex_count()};
  const RowCount edges{graph.edge_count(), graph.edge_count() + graph.self_loops.size()};
  const auto transfer_columns = [&](const char* key, Table& columns, RowCount rows) {
    record.list(key, columns,
                [&](Record& item, Column& column) { transfer_column(item, column, rows); });
  };
  Result& result = finding.result;
  record.field("scope_note", finding.scope_note);
  bool has_embeddings = result.mined || finding.relisted;
  record.field("has_embeddings", has_embeddings);
  if (has_embeddings) finding.relisted = std::make_shared<std::shared_ptr<const Mined>>();
  transfer_summary(record, result);
  transfer_columns("columns", result.columns, vertices);
  transfer_columns("edge_columns", result.edge_columns, edges);
  finding.request.known_columns = labels_taken_by(finding);
  transfer_columns("labels", finding.request.known_columns, vertices);
  record.list("levels", result.hierarchy, [&](Record& item, HierarchyLevel& level) {
    item.field("modularity", level.modularity);
    transfer_column(item, level.column, vertices);
    item.require(!result.columns.empty(), "a result has levels but no column");
  });
  record.object("lit", [&](Record& lit) { transfer_subgraph(lit, result.lit, vertices.most); });
}

}  // namespace weft
