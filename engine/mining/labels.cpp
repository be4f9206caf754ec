#include "engine/mining/labels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <unordered_map>

#include "engine/core/text.h"
#include "engine/graph/edge_numbers.h"
#include "engine/io/words.h"

namespace weft {
namespace {

template <class TextOf>
Labelling number_labels(std::size_t count, TextOf text_of) {
  std::unordered_map<std::string_view, Label> numbers;
  Labelling labelling;
  labelling.values.resize(count);
  // Most columns have few labels, which are found here sooner than in the map.
  std::array<std::pair<std::string_view, Label>, 256> recent{};
  for (std::size_t index = 0; index < count; ++index) {
    const std::string_view text = text_of(index);
    auto& [known, number] =
        recent[text.empty()
                   ? 0
                   : static_cast<std::uint8_t>(text.back() + 10 * text.front() + text.size())];
    if (known.empty() || !std::ranges::equal(known, text, std::equal_to())) {
      known = text;
      number = numbers.try_emplace(text, numbers.size()).first->second;
    }
    labelling.values[index] = number;
  }
  std::vector<std::tuple<bool, std::int64_t, std::string_view, Label>> order;
  order.reserve(numbers.size());
  for (const auto& [name, number] : numbers) {
    const auto value = parse_number<std::int64_t>(name);
    order.emplace_back(!value, value.value_or(0), name, number);
  }
  std::sort(order.begin(), order.end());
  std::vector<Label> rank_of(order.size());
  for (const auto& [is_word, value, name, number] : order) {
    rank_of[number] = labelling.names.size();
    labelling.names.emplace_back(name);
  }
  for (Label& value : labelling.values) value = rank_of[value];
  return labelling;
}

/// "a, b, c and 5 more".
std::string list_some(const std::vector<std::string>& names) {
  constexpr std::size_t kMost = 12;
  std::string list;
  for (std::size_t index = 0; index < std::min(kMost, names.size()); ++index) {
    list.append(index == 0 ? "" : ", ").append(excerpt(names[index]));
  }
  if (names.size() > kMost) list += " and " + format_count(names.size() - kMost) + " more";
  return list.empty() ? "none" : list;
}

[[noreturn]] void refuse_source(const std::string& kind, const std::string& name,
                                const std::vector<Attribute>& attributes) {
  std::vector<std::string> names(attributes.size());
  std::ranges::transform(attributes, names.begin(), &Attribute::name);
  throw UsageError("the graph has no " + kind + " attribute " + excerpt(name) +
                   " to take labels from; it has " + list_some(names));
}

Label find_label(const Labelling& labelling, const std::string& source, const std::string& name) {
  const auto found = std::ranges::find(labelling.names, name);
  if (found == labelling.names.end()) {
    throw InputError("the pattern's label " + excerpt(name) + " does not occur in " +
                     excerpt(source) + ", which has " + list_some(labelling.names));
  }
  return found - labelling.names.begin();
}

}  // namespace

std::vector<Vertex> Labelling::sizes() const {
  std::vector<Vertex> counts(names.size());
  for (const Label label : values) ++counts[label];
  return counts;
}

const Attribute* find_named(const std::vector<Attribute>& attributes, const std::string& name) {
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found == attributes.end() ? nullptr : &*found;
}

Labelling label_vertices(const Attribute& attribute) {
  return number_labels(attribute.values.size(),
                       [&](std::size_t vertex) { return attribute.values[vertex]; });
}

Labelling label_arcs(const Graph& graph, const Attribute& attribute) {
  const EdgeNumbers numbers(graph);
  const GraphView lists = graph.undirected.view();
  Vertex source = 0;
  return number_labels(lists.arc_count, [&](Offset arc) {
    while (lists.end(source) <= arc) ++source;
    const auto [low, high] = std::minmax(source, lists.targets[arc]);
    const std::optional<Offset> forward = numbers.find(low, high);
    return attribute.values[forward ? *forward : numbers.find(high, low).value_or(0)];
  });
}

Labels choose_labels(Context& context, const Graph& graph, const std::vector<Column>& columns,
                     const std::string& vertex_source, const std::string& edge_source) {
  Labels labels{{}, {}, vertex_source, edge_source};
  const auto column = std::ranges::find(columns, vertex_source, &Column::name);
  if (column != columns.end()) {
    Attribute computed;
    for (const double value : download(context, *column->values)) {
      computed.values.push_back(std::isnan(value) ? "" : format_exact(value));
    }
    labels.vertices = label_vertices(computed);
  } else if (!vertex_source.empty()) {
    const Attribute* const attribute = find_named(graph.attributes, vertex_source);
    if (attribute == nullptr) refuse_source("vertex", vertex_source, graph.attributes);
    labels.vertices = label_vertices(*attribute);
  }
  if (!edge_source.empty()) {
    const Attribute* const attribute = find_named(graph.edge_attributes, edge_source);
    if (attribute == nullptr) refuse_source("edge", edge_source, graph.edge_attributes);
    labels.arcs = label_arcs(graph, *attribute);
  }
  return labels;
}

Pattern with_labels_of(const Labels& labels, const NamedPattern& pattern) {
  Pattern shape = pattern.shape;
  for (Label& label : shape.labels) {
    label = labels.vertex_source.empty()
                ? 0
                : find_label(labels.vertices, labels.vertex_source, pattern.label_names[label]);
  }
  for (PatternEdge& edge : shape.edges) {
    edge.label = labels.edge_source.empty() ? 0
                                            : find_label(labels.arcs, labels.edge_source,
                                                         pattern.edge_label_names[edge.label]);
  }
  return shape;
}

NamedPattern with_label_names(const Labels& labels, Pattern pattern) {
  NamedPattern named = with_letters(std::move(pattern));
  if (!labels.vertices.empty()) {
    for (Label& label : named.shape.labels) {
      label = number_of(named.label_names, labels.vertices.names[label]);
    }
  }
  if (!labels.arcs.empty()) {
    for (PatternEdge& edge : named.shape.edges) {
      edge.label = number_of(named.edge_label_names, labels.arcs.names[edge.label]);
    }
  }
  return named;
}

std::string describe_labels(const Labels& labels) {
  std::string text;
  if (!labels.vertex_source.empty())
    text += " Labels come from " + excerpt(labels.vertex_source) + ".";
  if (!labels.edge_source.empty())
    text += " Edge labels come from " + excerpt(labels.edge_source) + ".";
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
