#include "engine/mining/labels.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/core/text.h"
#include "engine/graph/graph_columns.h"
#include "engine/table/readings.h"

namespace weft {
namespace {

Label find_label(const Column& labels, const std::string& name) {
  const std::vector<std::string> names = labels.category_names();
  auto found = std::ranges::find(names, name);
  // A column of numbers does not keep their spelling.
  const std::optional<double> number = is_code(name) ? std::nullopt : parse_real(name);
  if (found == names.end() && number) found = std::ranges::find(names, format_exact(*number));
  if (found == names.end()) {
    throw InputError("the pattern's label " + excerpt(name) + " does not occur in " +
                     excerpt(labels.name) + ", which has " + list_some(names));
  }
  return found - names.begin();
}

}  // namespace

void Labels::label_edges(const Graph& graph, const Column& of_rows) {
  const Column labels = as_labels(of_rows);
  const SharedArray<std::uint32_t>& label_of = labels.cells().codes;
  const ShownRows& rows = rows_of(graph);
  std::vector<Offset> offsets(std::size_t{graph.vertex_count()} + 2);
  const auto for_each_arc = [&](auto visit) {
    for (RowNumber row = 0; row < rows.size(); ++row) {
      const EdgeRow edge = rows[row];
      if (edge.source == edge.target) continue;
      visit(edge.source, std::pair(edge.target, label_of[row]));
      visit(edge.target, std::pair(edge.source, label_of[row]));
    }
  };
  for_each_arc([&](std::size_t source, auto) { ++offsets[source + 2]; });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<std::pair<Vertex, Label>> all(offsets.back());
  for_each_arc([&](std::size_t source, auto arc) { all[offsets[source + 1]++] = arc; });
  offsets.pop_back();

  std::vector<Vertex> targets;
  std::vector<Label> codes;
  for (Vertex source = 0; source < graph.vertex_count(); ++source) {
    const std::span own(all.begin() + offsets[source], all.begin() + offsets[source + 1]);
    std::ranges::sort(own);
    offsets[source] = targets.size();
    for (const auto& [target, label] : std::span(own.begin(), std::ranges::unique(own).begin())) {
      targets.push_back(target);
      codes.push_back(label);
    }
  }
  offsets.back() = targets.size();
  lists = {std::move(offsets), std::move(targets)};
  arcs = Column::of_categories(labels.name, std::move(codes), labels.category_count(),
                               labels.cells().dictionary);
}

Labels choose_labels(const Graph& graph, const Table& columns, const std::string& vertex_source,
                     const std::string& edge_source) {
  Labels labels;
  if (!vertex_source.empty()) labels.vertices = vertex_labels(graph, columns, vertex_source);
  if (!edge_source.empty()) {
    const Column* const attribute = find_column(graph.edge_attributes, edge_source);
    if (attribute == nullptr) refuse_labels("edge", edge_source, graph.edge_attributes);
    labels.label_edges(graph, *attribute);
  }
  return labels;
}

Pattern with_labels_of(const Labels& labels, const NamedPattern& pattern) {
  Pattern shape = pattern.shape;
  for (Label& label : shape.labels) {
    label = labels.of_vertices() ? find_label(labels.vertices, pattern.label_names[label]) : 0;
  }
  for (PatternEdge& edge : shape.edges) {
    edge.label =
        labels.of_edges() ? find_label(labels.arcs, pattern.edge_label_names[edge.label]) : 0;
  }
  return shape;
}

NamedPattern with_label_names(const Labels& labels, Pattern pattern) {
  NamedPattern named = with_letters(std::move(pattern));
  if (labels.of_vertices()) {
    for (Label& label : named.shape.labels) {
      label = number_of(named.label_names, labels.vertices.category_name(label));
    }
  }
  if (labels.of_edges()) {
    for (PatternEdge& edge : named.shape.edges) {
      edge.label = number_of(named.edge_label_names, labels.arcs.category_name(edge.label));
    }
  }
  return named;
}

std::string describe_labels(const Labels& labels) {
  std::string text;
  if (labels.of_vertices()) text += " Labels come from " + excerpt(labels.vertices.name) + ".";
  if (labels.of_edges()) text += " Edge labels come from " + excerpt(labels.arcs.name) + ".";
  return text;
}

Parameter vertex_label_parameter() {
  return {.name = "label",
          .label = "Vertex labels",
          .help = "The attribute that holds the vertices' labels",
          .kind = ParameterKind::kLabels,
          .unset_meaning = "The file's own"};
}

Parameter edge_label_parameter() {
  return {.name = "edge-label",
          .label = "Edge labels",
          .help = "The attribute that holds the edges' labels",
          .kind = ParameterKind::kEdgeLabels,
          .unset_meaning = "None"};
}

Parameter ignore_labels_parameter() {
  return {"ignore-labels", "Ignore labels", "Treat all vertices alike", ParameterKind::kFlag,
          "false"};
}

}  // namespace weft
