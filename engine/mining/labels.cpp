#include "engine/mining/labels.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/analysis/flag_parameter.h"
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

/// The graph's number for each of a pattern's choices.
std::vector<Label> number_choices(const Column& labels, const std::vector<LabelChoice>& choices,
                                  std::vector<Label>& sets) {
  std::vector<Label> numbers;
  for (const LabelChoice& choice : choices) {
    if (choice.size() < 2) {
      numbers.push_back(choice.empty() ? kAnyLabel : find_label(labels, choice[0]));
      continue;
    }
    numbers.push_back(kFirstLabelSet + sets.size());
    sets.push_back(choice.size());
    for (const std::string& name : choice) sets.push_back(find_label(labels, name));
  }
  return numbers;
}

struct MarkedArc {
  Vertex target;
  Label label;
  Ways ways;

  auto operator<=>(const MarkedArc&) const = default;
};

/// Calls visit(source, target, label) for each row, or for each arc if labels do not count.
template <class Visit>
void for_each_labelled_arc(const Graph& graph, const Column& labels, Visit visit) {
  if (labels.name.empty()) {
    const GraphView arcs = graph.outgoing.view();
    for (Vertex source = 0; source < arcs.vertex_count; ++source) {
      for (const Vertex target : arcs.neighbours(source)) visit(source, target, Label{0});
    }
    return;
  }
  const ShownRows& rows = rows_of(graph);
  const SharedArray<Label>& label_of = labels.cells().codes;
  for (RowNumber row = 0; row < rows.size(); ++row) {
    const EdgeRow edge = rows[row];
    if (edge.source != edge.target) visit(edge.source, edge.target, label_of[row]);
  }
}

}  // namespace

void Labels::mark_edges(const Graph& graph, const Column* of_rows, Arrows arrows) {
  directed = graph.directed && arrows != Arrows::kIgnored;
  if (of_rows == nullptr && !directed) return;
  const Column labels = of_rows != nullptr ? as_labels(*of_rows) : Column();
  std::vector<Offset> offsets(std::size_t{graph.vertex_count()} + 2);
  const auto for_each_arc = [&](auto visit) {
    for_each_labelled_arc(graph, labels, [&](Vertex source, Vertex target, Label label) {
      visit(source, MarkedArc{target, label, directed ? kForward : kEitherWay});
      visit(target, MarkedArc{source, label, directed ? kBackward : kEitherWay});
    });
  };
  for_each_arc([&](std::size_t source, MarkedArc) { ++offsets[source + 2]; });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  std::vector<MarkedArc> all(offsets.back());
  for_each_arc([&](std::size_t source, MarkedArc arc) { all[offsets[source + 1]++] = arc; });
  offsets.pop_back();

  std::vector<Vertex> targets;
  std::vector<Label> codes;
  std::vector<Ways> marks;
  for (Vertex source = 0; source < graph.vertex_count(); ++source) {
    const std::span own(all.begin() + offsets[source], all.begin() + offsets[source + 1]);
    std::ranges::sort(own);
    offsets[source] = targets.size();
    for (const MarkedArc& arc : own) {
      if (targets.size() != offsets[source] && targets.back() == arc.target &&
          codes.back() == arc.label && (arrows != Arrows::kApart || marks.back() == arc.ways)) {
        marks.back() |= arc.ways;
        continue;
      }
      targets.push_back(arc.target);
      codes.push_back(arc.label);
      marks.push_back(arc.ways);
    }
  }
  offsets.back() = targets.size();
  lists = {std::move(offsets), std::move(targets)};
  if (directed) ways = std::move(marks);
  if (of_rows == nullptr) return;
  arcs = Column::of_categories(labels.name, std::move(codes), labels.category_count(),
                               labels.cells().dictionary);
}

Labels choose_labels(const Graph& graph, const Table& columns, const std::string& vertex_source,
                     const std::string& edge_source, Arrows arrows) {
  Labels labels;
  if (!vertex_source.empty()) labels.vertices = vertex_labels(graph, columns, vertex_source);
  const Column* of_rows = nullptr;
  if (!edge_source.empty()) {
    of_rows = find_column(graph.edge_attributes, edge_source);
    if (of_rows == nullptr) refuse_labels("edge", edge_source, graph.edge_attributes);
  }
  labels.mark_edges(graph, of_rows, arrows);
  return labels;
}

Pattern with_labels_of(const Labels& labels, const NamedPattern& pattern,
                       std::vector<Label>& sets) {
  const std::vector<LabelChoice> none;
  const std::vector<Label> of_vertices =
      number_choices(labels.vertices, labels.of_vertices() ? pattern.label_names : none, sets);
  const std::vector<Label> of_edges =
      number_choices(labels.arcs, labels.of_edges() ? pattern.edge_label_names : none, sets);
  Pattern shape = pattern.shape;
  for (Label& label : shape.labels) label = of_vertices.empty() ? 0 : of_vertices[label];
  for (PatternEdge& edge : shape.edges) edge.label = of_edges.empty() ? 0 : of_edges[edge.label];
  std::ranges::sort(shape.edges);
  return shape;
}

NamedPattern with_label_names(const Labels& labels, Pattern pattern) {
  NamedPattern named = with_letters(std::move(pattern));
  if (labels.of_vertices()) {
    for (Label& label : named.shape.labels) {
      label = number_of(named.label_names, {labels.vertices.category_name(label)});
    }
  }
  if (labels.of_edges()) {
    for (PatternEdge& edge : named.shape.edges) {
      edge.label = number_of(named.edge_label_names, {labels.arcs.category_name(edge.label)});
    }
    std::ranges::sort(named.shape.edges);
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
          .unset_meaning = "Automatic"};
}

Parameter ignore_labels_parameter() {
  return flag_parameter("ignore-labels", "Ignore labels", "Treat all vertices alike");
}

Parameter ignore_edge_labels_parameter() {
  return flag_parameter("ignore-edge-labels", "Ignore edge labels", "Treat all edges alike");
}

Parameter ignore_direction_parameter() {
  return flag_parameter(
      "ignore-direction", "Ignore direction",
      "Take the arcs of a directed graph, and of a pattern's file, as plain edges");
}

}  // namespace weft
