#include "engine/session/attributes.h"

#include <algorithm>
#include <numeric>

#include "engine/graph/edge_numbers.h"
#include "engine/io/arrays.h"
#include "engine/io/words.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

Table& attributes_of(Graph& graph, Element element) {
  return element == Element::kVertex ? graph.attributes : graph.edge_attributes;
}

/// Null if no result has such a column.
const Finding* result_with(const State& state, Element element, const std::string& name) {
  const auto found = std::ranges::find_if(state.findings, [&](const auto& finding) {
    return find_column(columns_of(finding), element, name) != nullptr;
  });
  return found != state.findings.end() ? found->get() : nullptr;
}

/// The values in their places in the whole graph, with those of `old`, if any, between them.
Column in_whole_graph(const Stage& stage, Element element, const Column& values,
                      const Column* old) {
  const GraphVersion& whole = *stage.whole.version;
  const bool of_vertices = element == Element::kVertex;
  const std::size_t size = of_vertices ? whole.keys.size() : whole.graph->row_count();
  if (values.size() == size) return values;
  const std::vector<RowNumber> visible =
      of_vertices ? match_vertices(*stage.visible.version, whole) : visible_rows(stage);
  Column spread = spread_over(values, visible, size);
  if (old == nullptr) return spread;
  std::vector<RowNumber> hidden(size);
  std::iota(hidden.begin(), hidden.end(), 0);
  for (const RowNumber row : visible) hidden[row] = kNoRow;
  return overlaid(old->picked(std::move(hidden)), spread);
}

void set_weights(Context& host, const Stage& stage, const Column& values, Graph& graph) {
  if (!is_numeric(values.type()))
    throw InputError("the weights " + excerpt(values.name) + " must be numbers");
  const Column old = graph.rows_have_weights() ? row_weight_column(graph) : Column();
  EdgeList weighed;
  weigh_edges(
      weighed, values.name,
      in_whole_graph(stage, Element::kEdge, values, old.empty() ? nullptr : &old).numbers());
  EdgeRows rows = copy_rows(rows_of(graph));
  rows.weights = std::move(weighed.weights);
  rows.mirrored = false;
  set_rows(host, graph, std::move(rows));
}

/// Frees the name `weight` for new weights. Those of another name stay, as an attribute.
void retire_other_weights(Graph& graph) {
  const std::string name = name_of_weights(graph);
  if (name == kWeightColumn || find_column(graph.edge_attributes, kWeightColumn) != nullptr) return;
  if (graph.rows_have_weights()) {
    graph.edge_attributes.push_back(row_weight_column(graph));
    graph.edge_attributes.back().name = name;
  }
  graph.weight_name.clear();
  if (graph.weight_rule.meaning == meaning_of_name(name))
    graph.weight_rule.meaning = WeightMeaning::kUnknown;
}

State with_whole_graph(const Resources& resources, State state, Graph graph) {
  Stage draft = *state.stage;
  const std::vector<Filter> filters = draft.filters();
  const auto version = std::make_shared<GraphVersion>(*draft.whole.version);
  version->graph = std::make_shared<Graph>(std::move(graph));
  draft.visible = draft.whole = {version, record_step(GivenStep{version, draft.name})};
  apply_filters(resources, draft, filters, state.findings);
  state.restage(resources, share_stage(resources, std::move(draft)));
  return state;
}

}  // namespace

std::string name_of_weights(const Graph& graph) {
  return free_name(
      graph.weight_name.empty() ? kWeightColumn : graph.weight_name,
      [&](const std::string& name) { return find_column(graph.edge_attributes, name) != nullptr; });
}

std::vector<RowNumber> visible_rows(const Stage& stage) {
  const ShownRows& rows = rows_of(stage.graph());
  const GraphVersion& whole = *stage.whole.version;
  std::vector<RowNumber> places(rows.size());
  if (whole.graph->rows) {
    for (RowNumber row = 0; row < places.size(); ++row) places[row] = rows.key(row);
    return places;
  }
  // A plain graph's rows are its edges, and a filter keeps no keys for them.
  const std::vector<Vertex> vertices = match_vertices(*stage.visible.version, whole);
  const EdgeNumbers numbers(*whole.graph);
  for (RowNumber row = 0; row < places.size(); ++row) {
    places[row] =
        numbers.find(vertices[rows[row].source], vertices[rows[row].target]).value_or(kNoRow);
  }
  return places;
}

State with_attribute(const Resources& resources, const State& state, Element element,
                     const Column& values) {
  if (result_with(state, element, values.name) != nullptr)
    throw InputError(excerpt(values.name) + " is the name of a result; choose another");
  Graph graph = *state.stage->whole.version->graph;
  if (element == Element::kEdge && values.name == kWeightColumn) retire_other_weights(graph);
  if (element == Element::kEdge && values.name == name_of_weights(graph)) {
    set_weights(resources.host, *state.stage, values, graph);
    return with_whole_graph(resources, state, std::move(graph));
  }
  if (element == Element::kEdge) graph.rows = ShownRows(rows_of(graph));
  Table& table = attributes_of(graph, element);
  Column column = in_whole_graph(*state.stage, element, values, find_column(table, values.name));
  const auto old = std::ranges::find(table, values.name, &Column::name);
  (old != table.end() ? *old : table.emplace_back()) = std::move(column);
  return with_whole_graph(resources, state, std::move(graph));
}

State without_column(const Resources& resources, const State& state, Element element,
                     const std::string& name) {
  Graph graph = *state.stage->whole.version->graph;
  const auto is_named = [&](const Column& column) { return column.name == name; };
  if (std::erase_if(attributes_of(graph, element), is_named) != 0)
    return with_whole_graph(resources, state, std::move(graph));
  const Finding* const result = result_with(state, element, name);
  if (result == nullptr)
    throw UsageError("only attributes and results can be removed, and not " + excerpt(name));
  State next = state;
  next.remove(*result);
  return next;
}

}  // namespace weft
