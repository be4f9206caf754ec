#include "engine/explore/condition_columns.h"
#include "engine/explore/time_axis.h"
#include "engine/table/expression/syntax.h"

#include <algorithm>
#include <map>
#include <set>

namespace weft {

namespace {

using expression::Node;

/// The columns that may be meant as times. The value says whether that goes for numbers too.
void find_times(const Node& node, std::map<std::string, bool>& columns) {
  static const std::set<std::string> kOrdering{"<",   "<=",  ">",    ">=", "between",
                                               "min", "max", "rank", "-"};
  static const std::set<std::string> kParts{"year", "month", "day", "weekday", "hour", "minute"};
  const bool has_text = std::ranges::count(node.operands, Node::Kind::kText, &Node::kind) != 0;
  for (const Node& operand : node.operands) {
    if (operand.kind == Node::Kind::kColumn &&
        (kOrdering.contains(node.text) || kParts.contains(node.text)))
      columns[operand.text] |= has_text || kParts.contains(node.text);
    find_times(operand, columns);
  }
}

}  // namespace

expression::Scope ConditionColumns::scope(Element element, const std::string& source) const {
  std::map<std::string, bool> times;
  if (!source.empty()) find_times(expression::parse(source), times);
  const auto find = [this, element, times](const std::string& name) {
    std::optional<Column> column = element == Element::kVertex ? of_vertices(name) : of_rows(name);
    if (column && times.contains(name) &&
        (looks_like_dates(*column) ||
         (times.at(name) && (holds_unix_times(*column) || holds_date_numbers(*column))))) {
      Table dates =
          unread_dates(element == Element::kVertex ? graph_.attributes : graph_.edge_attributes);
      dates.insert(dates.begin(), *column);
      column = as_times(*column, date_order_among(dates));
    }
    return column;
  };
  std::vector<std::string> names = listed(element);
  if (element == Element::kVertex) return {graph_.vertex_count(), "the vertices", names, find};
  if (!graph_.weight_name.empty() && graph_.weight_name != kWeightColumn)
    names.push_back(graph_.weight_name);
  for (const std::string_view end : kEnds) names.emplace_back(end);
  for (const std::string_view end : kEnds) {
    for (const std::string& name : listed(Element::kVertex))
      names.push_back(std::string(end) + '.' + name);
  }
  return {rows_of(graph_).size(), "the edges", names, find};
}

std::vector<std::string> ConditionColumns::listed(Element element) const {
  std::vector<std::string> names;
  for (const ListedColumn& column : own_columns(version_.graph)) {
    if (column.element == element) names.push_back(column.name);
  }
  for (const ScopedColumn& result : results_) {
    if (result.column.element == element) names.push_back(result.column.name);
  }
  if (element == Element::kVertex) names.emplace_back(kIdColumn);
  return names;
}

std::optional<Column> ConditionColumns::result(Element element, const std::string& name) const {
  for (const auto& [column, scope] : results_) {
    if (column.element != element || column.name != name) continue;
    return carry_columns(host_, {column}, element, *scope, version_)[0];
  }
  return std::nullopt;
}

std::optional<Column> ConditionColumns::of_vertices(const std::string& name) const {
  if (const Column* const own = find_column(graph_.attributes, name)) return *own;
  if (name == kIdColumn) return graph_.ids;
  if (name == kDegreeColumn) return degree_column(graph_);
  return result(Element::kVertex, name);
}

std::optional<Column> ConditionColumns::of_rows(const std::string& name) const {
  if (const Column* const own = find_column(graph_.edge_attributes, name)) return *own;
  const bool is_weight = name == kWeightColumn || (!name.empty() && name == graph_.weight_name);
  if (is_weight && rows_of(graph_).has_weights()) return row_weight_column(graph_);
  const std::optional<Column> of_edges = name == kWeightColumn && graph_.weighted
                                             ? edge_weight_column(version_.graph)
                                             : result(Element::kEdge, name);
  if (of_edges) return of_edges->picked(edge_of_each_row(host_, graph_));
  const std::size_t dot = std::min(name.find('.'), name.size());
  if (std::ranges::count(kEnds, name.substr(0, dot)) == 0) return std::nullopt;
  const std::optional<Column> of_end =
      dot == name.size() ? graph_.ids : of_vertices(name.substr(dot + 1));
  if (!of_end) return std::nullopt;
  return of_end->picked(row_ends(graph_, name.starts_with(kEnds[0])));
}

}  // namespace weft
