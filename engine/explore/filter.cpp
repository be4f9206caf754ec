#include "engine/explore/filter.h"

#include <algorithm>
#include <cmath>

#include "engine/core/text.h"
#include "engine/table/computed.h"
#include "engine/table/expression/program.h"
#include "engine/table/expression/syntax.h"
#include "engine/traversal/components.h"
#include "engine/traversal/cores.h"

namespace weft {
namespace {

constexpr std::array<std::string_view, 2> kEnds{"source", "target"};

std::string alternatives(const std::vector<std::string>& names, std::string_view plural) {
  constexpr std::size_t kMostNamed = 3;
  if (names.size() > kMostNamed) return "one of " + counted(names.size(), plural, plural);
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : " or ") + name;
  return text;
}

/// The columns that a condition on one version of a graph may name.
class ConditionColumns {
 public:
  ConditionColumns(Context& host, const GraphVersion& version,
                   std::span<const ScopedColumn> results)
      : host_(host), version_(version), graph_(*version.graph), results_(results) {}

  expression::Scope scope(Element element) const {
    std::vector<std::string> names = listed(element);
    if (element == Element::kVertex) {
      return {graph_.vertex_count(), "the vertices", names,
              [this](const std::string& name) { return of_vertices(name); }};
    }
    if (!graph_.weight_name.empty() && graph_.weight_name != kWeightColumn)
      names.push_back(graph_.weight_name);
    for (const std::string_view end : kEnds) names.emplace_back(end);
    for (const std::string_view end : kEnds) {
      for (const std::string& name : listed(Element::kVertex))
        names.push_back(std::string(end) + '.' + name);
    }
    return {rows_of(graph_).size(), "the edges", names,
            [this](const std::string& name) { return of_rows(name); }};
  }

 private:
  std::vector<std::string> listed(Element element) const {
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

  std::optional<Column> result(Element element, const std::string& name) const {
    for (const auto& [column, scope] : results_) {
      if (column.element != element || column.name != name) continue;
      return carry_columns(host_, {column}, element, *scope, version_)[0];
    }
    return std::nullopt;
  }

  std::optional<Column> of_vertices(const std::string& name) const {
    if (const Column* const own = find_column(graph_.attributes, name)) return *own;
    if (name == kIdColumn) return graph_.ids;
    if (name == kDegreeColumn) return degree_column(graph_);
    return result(Element::kVertex, name);
  }

  std::optional<Column> of_rows(const std::string& name) const {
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

  Context& host_;
  const GraphVersion& version_;
  const Graph& graph_;
  std::span<const ScopedColumn> results_;
};

Mask mask_by_value(Context& context, Residence& residence, const Column& column,
                   const std::string& test) {
  return rows_where(context, residence, "value " + test,
                    {column.size(), {}, {}, [&](const std::string&) { return column; }});
}

/// A centre that was deleted, or that an earlier filter hides, reaches nothing.
std::vector<Vertex> centres_of(const Graph& graph, const Filter& filter) {
  std::vector<std::string_view> ids(filter.names.begin(), filter.names.end());
  std::ranges::sort(ids);
  std::vector<Vertex> centres = all_vertices(graph);
  std::erase_if(centres,
                [&](Vertex vertex) { return !std::ranges::binary_search(ids, graph.ids[vertex]); });
  return centres;
}

Mask make_mask(Context& host, Context& context, Residence& residence, const GraphVersion& version,
               const Filter& filter, std::span<const ScopedColumn> results) {
  const Graph& graph = *version.graph;
  if (filter.kind == Filter::Kind::kCondition) {
    return rows_where(context, residence, filter.condition,
                      ConditionColumns(host, version, results).scope(filter.element));
  }
  if (filter.kind == Filter::Kind::kNeighbourhood) {
    const std::vector<Vertex> near =
        neighbourhood(graph, centres_of(graph, filter), filter.steps, host.progress());
    return upload(context, membership(near, graph.vertex_count()));
  }
  const GraphView lists = graph.undirected.place(context, residence);
  if (filter.kind == Filter::Kind::kCore) {
    return mask_by_value(context, residence,
                         small_count_column(context, {}, core_numbers(context, lists)),
                         ">= " + std::to_string(filter.steps));
  }
  const Partition parts = connected_components(context, lists, nullptr);
  return mask_by_value(context, residence,
                       category_column(context, {}, parts.part_of, parts.part_count), "= 0");
}

}  // namespace

std::string range_condition(const std::string& column, const std::string& low,
                            const std::string& high) {
  const std::string name = expression::quote_name(column);
  if (low.empty()) return name + (high.empty() ? " is not null" : " <= " + high);
  return name + (high.empty() ? " >= " + low : " between " + low + " and " + high);
}

std::string group_condition(const std::string& column, const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) {
    const bool is_number = parse_number<std::int64_t>(name) && !is_code(name);
    append_to_list(list, is_number ? name : expression::quote_text(name));
  }
  return expression::quote_name(column) + (names.size() == 1 ? " = " + list : " in (" + list + ')');
}

std::string describe(const Filter& filter) {
  switch (filter.kind) {
    case Filter::Kind::kCondition:
      return (filter.element == Element::kEdge ? "edges where " : "vertices where ") +
             filter.condition;
    case Filter::Kind::kCore:
      return "the " + std::to_string(filter.steps) + "-core";
    case Filter::Kind::kNeighbourhood:
      return (filter.steps == 0 ? "only " : "within " + counted(filter.steps, "step") + " of ") +
             alternatives(filter.names, "vertices");
    case Filter::Kind::kGiant:
      break;
  }
  return "the largest component";
}

bool reads(const Filter& filter, Element element, const std::string& column) {
  if (filter.kind != Filter::Kind::kCondition) return false;
  const std::vector<std::string> names =
      expression::columns_in(expression::parse(filter.condition));
  if (filter.element == element) return std::ranges::count(names, column) != 0;
  return element == Element::kVertex && std::ranges::any_of(kEnds, [&](std::string_view end) {
           return std::ranges::count(names, std::string(end) + '.' + column) != 0;
         });
}

GraphVersion apply_filter(Context& host, Context& context, Residence& residence,
                          const GraphVersion& version, const Filter& filter,
                          std::span<const ScopedColumn> results) {
  const Mask mask = make_mask(host, context, residence, version, filter, results);
  const bool of_rows = filter.kind == Filter::Kind::kCondition && filter.element == Element::kEdge;
  MaskedGraph left =
      mask_graph(context, host, residence, *version.graph,
                 of_rows ? GraphMasks{.rows = mask.data()} : GraphMasks{.vertices = mask.data()},
                 version.graph->weight_rule);
  if (left.graph.vertex_count() == 0) {
    throw InputError("no vertex would pass the filter: " + describe(filter));
  }
  return masked_version(version, std::move(left));
}

std::vector<Vertex> neighbourhood(const Graph& graph, const std::vector<Vertex>& centres,
                                  unsigned steps, const Progress& progress) {
  const GraphView lists = graph.undirected.view();
  std::vector<std::uint8_t> seen = membership(centres, lists.vertex_count);
  std::vector<Vertex> reached = centres;
  std::size_t next = 0;
  for (unsigned step = 0; step < steps && next < reached.size(); ++step) {
    for (const std::size_t end = reached.size(); next < end; ++next) {
      progress.throw_if_cancelled();
      for (const Vertex neighbour : lists.neighbours(reached[next])) {
        if (std::exchange(seen[neighbour], 1) == 0) reached.push_back(neighbour);
      }
    }
  }
  return reached;
}

}  // namespace weft
