// The visible graph and its columns.

#include <algorithm>

#include "app/python/bridge.h"
#include "engine/session/attributes.h"
#include "engine/session/export.h"

namespace weft::python {
namespace {

Element element_of(const Call& call) {
  return call["of_edges"] == true ? Element::kEdge : Element::kVertex;
}

/// The results' columns of one element, and for vertices the positions.
Table computed_columns(const State& state, Element element, std::vector<std::string>& cautions) {
  std::vector<ListedColumn> columns = state.columns();
  // A computed degree hides behind the graph's own.
  std::erase_if(columns, [](const ListedColumn& column) {
    return column.origin == ListedColumn::Origin::kStructure;
  });
  append_columns(columns, state.findings);
  std::erase_if(columns, [&](const ListedColumn& column) {
    return column.element != element || column.origin == ListedColumn::Origin::kHierarchy;
  });
  const SaveOptions all =
      columns_to_export(columns, state.places->known(*state.stage->visible.version), cautions);
  return element == Element::kVertex ? all.vertex_columns : all.edge_columns;
}

void append(Table& table, const Table& more) {
  for (Column column : more) {
    column.name = free_name(
        column.name, [&](const std::string& name) { return find_column(table, name) != nullptr; });
    table.push_back(std::move(column));
  }
}

}  // namespace

Json summarise_graph(const Call& call) {
  const State& state = call.graph().state;
  const Graph& graph = state.graph();
  Backend& backend = call.graph().resources().context.backend();
  return {{"vertices", graph.vertex_count()}, {"edges", graph.edge_count()},
          {"rows", graph.row_count()},        {"directed", graph.directed},
          {"weighted", graph.weighted},       {"has_repeats", graph.has_repeats()},
          {"backend", backend.name()},        {"memory", backend.meter().used()},
          {"results", state.findings.size()}};
}

Json list_vertices(const Call& call) {
  const State& state = call.graph().state;
  std::vector<std::string> cautions;
  Table columns = state.graph().attributes;
  append(columns, computed_columns(state, Element::kVertex, cautions));
  return {{"ids", describe_ids(call, state.graph())},
          {"columns", describe(call, columns)},
          {"warnings", cautions}};
}

Json list_rows(const Call& call) {
  const State& state = call.graph().state;
  const Graph& graph = state.graph();
  Table columns;
  if (graph.rows_have_weights())
    columns.emplace_back(row_weight_column(graph)).name = name_of_weights(graph);
  append(columns, graph.edge_attributes);
  std::vector<std::string> cautions;
  if (const Table computed = computed_columns(state, Element::kEdge, cautions); !computed.empty())
    append(columns, picked(computed, edge_of_each_row(call.graph().resources().host, graph)));
  const Offset all_rows = state.stage->whole.version->graph->row_count();
  const EdgeRows rows = copy_rows(rows_of(graph));
  return {{"ids", describe_ids(call, graph)},
          {"sources", call.lend(rows.sources)},
          {"targets", call.lend(rows.targets)},
          {"keys", graph.row_count() < all_rows ? call.lend(visible_rows(*state.stage)) : Json()},
          {"all_rows", all_rows},
          {"two_way", call.lend(rows.two_way)},
          {"weights", graph.rows_have_weights() ? Json(name_of_weights(graph)) : Json()},
          {"columns", describe(call, columns)},
          {"warnings", cautions}};
}

Json set_column(const Call& call) {
  OpenGraph& open = call.graph();
  const Column column = column_of(call["column"], false);
  const Graph& graph = open.state.graph();
  const Element element = element_of(call);
  if (column.size() != (element == Element::kEdge ? graph.row_count() : graph.vertex_count()))
    throw InputError("the column '" + column.name + "' is for the graph under other filters");
  open.state = with_attribute(open.resources(), open.state, element, column);
  return {};
}

Json remove_column(const Call& call) {
  OpenGraph& open = call.graph();
  open.state = without_column(open.resources(), open.state, element_of(call), call["name"]);
  return {};
}

Json set_filters(const Call& call) {
  OpenGraph& open = call.graph();
  const FilterStep step{
      parse_session_options(call["options"].get<std::vector<std::string>>()).open.filters};
  open.state = apply(open.resources(), open.state, step);
  return {};
}

}  // namespace weft::python
