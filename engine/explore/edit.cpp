#include "engine/explore/edit.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "engine/core/text.h"
#include "engine/graph/builder.h"
#include "engine/io/column_parser.h"
#include "engine/table/column_builder.h"

namespace weft {
namespace {

using Kind = Edit::Kind;

std::unordered_set<std::string_view> ids_of(const Graph& graph) {
  std::unordered_set<std::string_view> ids;
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) ids.insert(graph.ids[vertex]);
  return ids;
}

std::string new_id(const Graph& graph, const Edit& edit) {
  if (edit.ids.empty()) return free_id(graph);
  if (edit.ids[0].empty()) throw InputError("a vertex needs an id");
  if (ids_of(graph).contains(edit.ids[0])) {
    throw InputError("there already is a vertex with the id '" + edit.ids[0] + "'");
  }
  return edit.ids[0];
}

/// Replaces one column. `rows` ascend.
void set_values(Context& host, Table& table, std::size_t size, const std::vector<RowNumber>& rows,
                const Edit& edit) {
  if (edit.attribute.empty()) throw InputError("an attribute needs a name");
  const auto old = std::ranges::find(table, edit.attribute, &Column::name);
  const bool is_new = old == table.end();
  if (!is_new && edit.value.empty()) {
    std::vector<RowNumber> kept(size);
    std::iota(kept.begin(), kept.end(), 0);
    for (const RowNumber row : rows) kept[row] = kNoRow;
    *old = compacted(old->picked(std::move(kept)));
    return;
  }
  RawCells cell;
  cell.push_back(edit.value);
  const Column value =
      parse_column(host, edit.attribute, cell,
                   {is_new || is_code(edit.value) ? std::nullopt : std::optional(old->type())});
  Column given = spread_over(value.picked(std::vector<RowNumber>(rows.size(), 0)), rows, size);
  if (is_new) {
    table.push_back(std::move(given));
  } else {
    *old = overlaid(*old, given);
  }
}

GraphVersion with_graph(const GraphVersion& version, Graph graph) {
  return {std::make_shared<Graph>(std::move(graph)), version.keys, version.next_key};
}

/// Gives each column a further row with no value.
Table with_empty_row(const Table& table, std::size_t size) {
  std::vector<RowNumber> rows(table.empty() ? 0 : size + 1, kNoRow);
  if (!rows.empty()) std::iota(rows.begin(), rows.end() - 1, 0);
  return picked(table, std::move(rows));
}

template <class T>
SharedArray<T> appended(const SharedArray<T>& values, T last) {
  std::vector<T> longer(values.begin(), values.end());
  longer.push_back(last);
  return longer;
}

GraphVersion add_vertex(const GraphVersion& version, const std::string& id) {
  Graph graph = *version.graph;
  Texts ids;
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) ids.push_back(graph.ids[vertex]);
  ids.push_back(id);
  graph.attributes = with_empty_row(graph.attributes, graph.vertex_count());
  graph.ids = Column::of_texts(kIdColumn, std::move(ids));
  for (Csr* const lists : {&graph.undirected, &graph.outgoing, &graph.incoming}) {
    if (lists == &graph.undirected || graph.directed)
      lists->offsets = appended(lists->offsets, lists->offsets.back());
  }
  if (graph.rows) graph.rows = store_rows(copy_rows(*graph.rows), graph.undirected);
  graph.listed_rows = std::make_shared<Lazy<ShownRows>>();
  GraphVersion grown = with_graph(version, std::move(graph));
  grown.keys.push_back(grown.next_key++);
  return grown;
}

Graph with_edge(Context& host, Graph graph, Vertex source, Vertex target) {
  EdgeRows rows = copy_rows(rows_of(graph));
  graph.edge_attributes = with_empty_row(graph.edge_attributes, rows.sources.size());
  if (!rows.weights.empty()) rows.weights = appended(rows.weights, 1.0);
  if (!rows.two_way.empty()) rows.two_way = appended<std::uint8_t>(rows.two_way, 0);
  rows.sources = appended(rows.sources, source);
  rows.targets = appended(rows.targets, target);
  set_rows(host, graph, std::move(rows));
  return graph;
}

Graph without_rows(Context& host, const Graph& graph, std::span<const RowNumber> rows) {
  HostMasks masks{.rows = std::vector<std::uint8_t>(graph.row_count(), 1)};
  for (const RowNumber row : rows) masks.rows[row] = 0;
  return keep_only(host, graph, masks).graph;
}

/// With several rows, the first comes to stand for them all.
Graph with_weight(Context& host, Graph graph, const std::vector<RowNumber>& rows,
                  const std::string& text) {
  const std::optional<double> weight = parse_real(text);
  if (!weight) throw InputError("the weight '" + text + "' is no number");
  if (rows.size() > 1) graph = without_rows(host, graph, std::span(rows).subspan(1));
  EdgeRows all = copy_rows(rows_of(graph));
  std::vector<double> weights(all.weights.begin(), all.weights.end());
  weights[rows[0]] = *weight;
  all.weights = std::move(weights);
  set_rows(host, graph, std::move(all));
  return graph;
}

Graph edit_edge(Context& host, Graph graph, const Edit& edit) {
  const std::vector<Vertex> ends = vertices_with_ids(graph, edit.ids);
  std::vector<RowNumber> rows = rows_between(graph, ends.at(0), ends.at(1));
  const std::string edge = " edge from '" + edit.ids[0] + "' to '" + edit.ids[1] + "'";
  if (edit.kind == Kind::kAddEdge) {
    if (!rows.empty()) throw InputError("there already is an" + edge);
    return with_edge(host, std::move(graph), ends[0], ends[1]);
  }
  if (edit.row && graph.rows) std::erase_if(rows, [&](RowNumber row) { return row != edit.row; });
  if (rows.empty()) throw InputError("there is no" + edge);
  if (edit.kind == Kind::kRemoveEdge) return without_rows(host, graph, rows);
  if (!sets_attribute(edit, graph)) return with_weight(host, std::move(graph), rows, edit.value);
  graph.rows = ShownRows(rows_of(graph));
  set_values(host, graph.edge_attributes, graph.row_count(), rows, edit);
  return graph;
}

}  // namespace

std::string free_id(const Graph& graph) {
  const std::unordered_set<std::string_view> taken = ids_of(graph);
  std::uint64_t number = graph.vertex_count();
  while (taken.contains(std::to_string(number))) ++number;
  return std::to_string(number);
}

std::string describe(const Edit& edit) {
  switch (edit.kind) {
    case Kind::kAddVertex:
      return "add a vertex";
    case Kind::kRemoveVertices:
      return "delete " + counted(edit.ids.size(), "vertex", "vertices");
    case Kind::kAddEdge:
      return "add an edge";
    case Kind::kRemoveEdge:
      return "delete an edge";
    case Kind::kSetAttribute:
    case Kind::kSetEdgeAttribute:
      break;
  }
  return "set " + edit.attribute;
}

bool sets_attribute(const Edit& edit, const Graph& graph) {
  return edit.kind == Kind::kSetAttribute ||
         (edit.kind == Kind::kSetEdgeAttribute &&
          !(graph.rows_have_weights() && edit.attribute == kWeightColumn));
}

GraphVersion apply_edit(Context& host, const GraphVersion& version, const Edit& edit) {
  Graph graph = *version.graph;
  if (edit.kind == Kind::kAddVertex) return add_vertex(version, new_id(graph, edit));
  if (edit.kind != Kind::kRemoveVertices && edit.kind != Kind::kSetAttribute) {
    return with_graph(version, edit_edge(host, std::move(graph), edit));
  }
  const std::vector<Vertex> chosen = as_set(vertices_with_ids(graph, edit.ids));
  if (edit.kind == Kind::kSetAttribute) {
    set_values(host, graph.attributes, graph.vertex_count(), chosen, edit);
    return with_graph(version, std::move(graph));
  }
  if (chosen.size() == graph.vertex_count()) throw InputError("no vertex would be left");
  HostMasks masks{std::vector<std::uint8_t>(graph.vertex_count(), 1)};
  for (const Vertex vertex : chosen) masks.vertices[vertex] = 0;
  return masked_version(version, keep_only(host, graph, masks));
}

}  // namespace weft
