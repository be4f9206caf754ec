#include "engine/explore/data_column.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "engine/core/text.h"

namespace weft {
namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t kTopCount = 10;
constexpr std::size_t kMostTextGroups = 5000;
constexpr std::size_t kMostNumberGroups = 24;

Column measure_amounts(Context& context, const std::string& name,
                       const std::vector<double>& values) {
  Column column;
  column.name = name;
  column.values = std::make_shared<const Buffer<double>>(upload(context, values));
  std::vector<RankedVertex>& top = column.top;
  for (std::size_t row = 0; row < values.size(); ++row) {
    const double value = values[row];
    if (std::isnan(value)) continue;
    column.minimum = top.empty() ? value : std::min(column.minimum, value);
    column.nonzero += value > 0 ? 1 : 0;
    if (top.size() == kTopCount && value <= top.back().value) continue;
    top.insert(std::ranges::upper_bound(top, value, std::greater(), &RankedVertex::value),
               {static_cast<Vertex>(row), value});
    if (top.size() > kTopCount) top.pop_back();
  }
  if (!top.empty()) column.maximum = top.front().value;
  return column;
}

Column measure_groups(Context& context, const std::string& name, const std::vector<double>& values,
                      std::size_t group_count) {
  Column column;
  column.name = name;
  column.kind = ColumnKind::kCategory;
  column.values = std::make_shared<const Buffer<double>>(upload(context, values));
  column.category_sizes.resize(group_count);
  for (const double group : values) {
    if (!std::isnan(group)) ++column.category_sizes[static_cast<Vertex>(group)];
  }
  return column;
}

/// Gives `column` the groups of equal texts, the largest first, unless there are too many.
void add_groups(Context& context, DataColumn& column, const TextColumn& texts, std::size_t rows,
                std::size_t most) {
  std::unordered_map<std::string_view, Vertex> numbers;
  std::vector<std::pair<std::string_view, Offset>> groups;
  for (std::size_t row = 0; row < rows; ++row) {
    if (texts[row].empty()) continue;
    const auto [entry, fresh] = numbers.emplace(texts[row], static_cast<Vertex>(groups.size()));
    if (fresh) groups.emplace_back(texts[row], 0);
    if (groups.size() > most) return;
    ++groups[entry->second].second;
  }
  // Names that all differ are no groups, but colours may well do so.
  const bool all_differ = groups.size() == rows && rows > kTopCount && column.name != "color";
  if (groups.empty() || all_differ) return;
  std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.second; });

  auto names = std::make_shared<std::vector<std::string>>();
  for (const auto& [name, size] : groups) {
    numbers[name] = static_cast<Vertex>(names->size());
    names->emplace_back(name);
  }
  std::vector<double> values(rows, kNoValue);
  for (std::size_t row = 0; row < rows; ++row) {
    if (!texts[row].empty()) values[row] = numbers[texts[row]];
  }
  column.groups =
      std::make_shared<Column>(measure_groups(context, column.name, values, names->size()));
  column.group_names = std::move(names);
}

/// Self-loops are not among the `rows` of an edge column.
DataColumn attribute_column(Context& context, const Attribute& attribute, Element element,
                            std::size_t rows) {
  context.progress().throw_if_cancelled();
  DataColumn column{attribute.name, element, DataColumn::Origin::kAttribute};
  std::vector<double> numbers = numbers_in(attribute);
  numbers.resize(rows);
  bool numeric = true;
  bool whole = true;
  for (std::size_t row = 0; row < rows; ++row) {
    if (attribute.values[row].empty()) continue;
    numeric = numeric && !std::isnan(numbers[row]);
    whole = whole && numbers[row] == std::trunc(numbers[row]);
  }
  if (numeric) {
    column.amounts = std::make_shared<Column>(measure_amounts(context, column.name, numbers));
  }
  if (!numeric || whole) {
    add_groups(context, column, attribute.values, rows,
               numeric ? kMostNumberGroups : kMostTextGroups);
  }
  return column;
}

DataColumn structure_column(Context& context, const char* name, Element element,
                            const std::vector<double>& values) {
  return {name, element, DataColumn::Origin::kStructure,
          std::make_shared<Column>(measure_amounts(context, name, values))};
}

template <class Row>
std::vector<double> pick_values(const std::vector<double>& values, const std::vector<Row>& rows,
                                std::size_t count) {
  std::vector<double> picked(count);
  for (std::size_t row = 0; row < count; ++row) {
    picked[row] = rows[row] < values.size() ? values[rows[row]] : kNoValue;
  }
  return picked;
}

}  // namespace

std::string DataColumn::group_name(Vertex group) const {
  return group_names ? (*group_names)[group] : std::to_string(group);
}

std::string DataColumn::group_title(Vertex group) const {
  const std::string own = group_name(group);
  return titles && titles->contains(own) ? titles->at(own) : own;
}

const Attribute* DataColumn::attribute_in(const Graph& graph) const {
  if (origin != Origin::kAttribute) return nullptr;
  const auto& attributes = element == Element::kVertex ? graph.attributes : graph.edge_attributes;
  const auto found = std::ranges::find(attributes, name, &Attribute::name);
  return found != attributes.end() ? &*found : nullptr;
}

const DataColumn* find_column(std::span<const DataColumn> columns, Element element,
                              std::string_view name) {
  const auto found = std::ranges::find_if(columns, [&](const DataColumn& column) {
    return column.element == element && column.name == name;
  });
  return found != columns.end() ? &*found : nullptr;
}

DataColumn result_column(std::shared_ptr<const Column> column, Element element) {
  DataColumn result{column->name, element};
  auto& reading = column->kind == ColumnKind::kCategory ? result.groups : result.amounts;
  reading = std::move(column);
  return result;
}

std::vector<DataColumn> file_columns(Context& context, const Graph& graph) {
  std::vector<DataColumn> columns;
  columns.reserve(graph.attributes.size() + graph.edge_attributes.size() + 1);
  for (const Attribute& attribute : graph.attributes) {
    columns.push_back(attribute_column(context, attribute, Element::kVertex, graph.vertex_count()));
  }
  for (const Attribute& attribute : graph.edge_attributes) {
    columns.push_back(attribute_column(context, attribute, Element::kEdge, graph.edge_count()));
  }
  if (graph.weighted && find_column(columns, Element::kEdge, kWeightColumn) == nullptr) {
    std::vector<double> weights(graph.edge_count());
    for_each_edge(graph, context.progress(), [&](const NumberedEdge& edge) {
      if (edge.number < weights.size()) weights[edge.number] = edge.weight;
    });
    columns.push_back(structure_column(context, kWeightColumn, Element::kEdge, weights));
  }
  return columns;
}

DataColumn group_column(Context& context, const std::string& name,
                        const std::vector<Vertex>& group_of, std::vector<std::string> group_names) {
  std::vector<double> values(group_of.size());
  std::ranges::transform(group_of, values.begin(),
                         [](Vertex group) { return group != kNoVertex ? group : kNoValue; });
  DataColumn column{name, Element::kVertex, DataColumn::Origin::kAttribute};
  column.groups =
      std::make_shared<Column>(measure_groups(context, name, values, group_names.size()));
  column.group_names = std::make_shared<std::vector<std::string>>(std::move(group_names));
  return column;
}

DataColumn degree_column(Context& context, const Graph& graph) {
  const GraphView lists = graph.undirected.view();
  std::vector<double> degrees(lists.vertex_count);
  for (Vertex vertex = 0; vertex < degrees.size(); ++vertex) degrees[vertex] = lists.degree(vertex);
  return structure_column(context, kDegreeColumn, Element::kVertex, degrees);
}

std::vector<double> numbers_in(const Attribute& attribute) {
  std::vector<double> numbers(attribute.values.size());
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    const double number = parse_number<double>(attribute.values[row]).value_or(kNoValue);
    numbers[row] = std::isfinite(number) ? number : kNoValue;
  }
  return numbers;
}

Carrier::Carrier(Context& context, const GraphVersion& from, const GraphVersion& to)
    : context_(context), from_(from), to_(to), vertices_(match_vertices(to, from)) {}

std::vector<double> Carrier::values(const Column& column, Element element) {
  const std::vector<double> known = download(context_, *column.values);
  if (element == Element::kVertex) return pick_values(known, vertices_, vertices_.size());
  if (!edges_) edges_ = match_edges(*to_.graph, *from_.graph, vertices_, context_.progress());
  return pick_values(known, *edges_, to_.graph->edge_count());
}

Column Carrier::carry(const Column& column, Element element) {
  const std::vector<double> carried = values(column, element);
  return column.kind == ColumnKind::kCategory
             ? measure_groups(context_, column.name, carried, column.category_sizes.size())
             : measure_amounts(context_, column.name, carried);
}

DataColumn Carrier::carry(DataColumn column) {
  for (std::shared_ptr<const Column>* const reading : {&column.amounts, &column.groups}) {
    if (*reading) *reading = std::make_shared<Column>(carry(**reading, column.element));
  }
  return column;
}

}  // namespace weft
