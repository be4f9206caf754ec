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

void recount_groups(Record& record, Column& column, const std::vector<double>& values) {
  std::ranges::fill(column.category_sizes, 0);
  for (const double group : values) {
    if (std::isnan(group)) continue;
    record.require(group >= 0 && group < column.category_sizes.size(), "a group does not exist");
    ++column.category_sizes[static_cast<Vertex>(group)];
  }
}

void transfer_column(Record& record, Column& column, Context& context, RowCount rows) {
  record.field("name", column.name);
  record.choice("kind", column.kind,
                {{ColumnKind::kCategory, "groups"},
                 {ColumnKind::kQuantity, "amounts"},
                 {ColumnKind::kCoordinate, "coordinate"}});
  std::vector<double> values;
  if (!record.reading()) values = download(context, *column.values);
  record.array("values", values);
  record.require(values.size() >= rows.least && values.size() <= rows.most,
                 "a column does not fit its graph");
  record.array("group_sizes", column.category_sizes);
  record.field("minimum", column.minimum);
  record.field("maximum", column.maximum);
  record.field("nonzero", column.nonzero);
  record.require(column.nonzero <= values.size(), "a column does not fit its graph");
  record.list("top", column.top, [&](Record& item, RankedVertex& ranked) {
    item.field("row", ranked.vertex);
    item.field("value", ranked.value);
    item.require(ranked.vertex < values.size(), "a ranking does not fit its graph");
  });
  if (!record.reading()) return;
  if (column.kind == ColumnKind::kCategory) recount_groups(record, column, values);
  column.values = std::make_shared<const Buffer<double>>(upload(context, values));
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

void transfer_result(Record& record, SavedResult& saved, Context& context, const Graph& graph) {
  const RowCount vertices{graph.vertex_count(), graph.vertex_count()};
  const RowCount edges{graph.edge_count(), graph.edge_count() + graph.self_loops.size()};
  const auto transfer_columns = [&](const char* key, std::vector<Column>& columns, RowCount rows) {
    record.list(key, columns, [&](Record& item, Column& column) {
      transfer_column(item, column, context, rows);
    });
  };
  Result& result = saved.result;
  record.field("scope_note", saved.scope_note);
  record.field("has_embeddings", saved.has_embeddings);
  transfer_summary(record, result);
  transfer_columns("columns", result.columns, vertices);
  transfer_columns("edge_columns", result.edge_columns, edges);
  transfer_columns("labels", saved.labels, vertices);
  record.list("levels", result.hierarchy, [&](Record& item, HierarchyLevel& level) {
    item.field("modularity", level.modularity);
    transfer_column(item, level.column, context, vertices);
    item.require(!result.columns.empty(), "a result has levels but no column");
  });
  record.object("lit", [&](Record& lit) { transfer_subgraph(lit, result.lit, vertices.most); });
}

}  // namespace weft
