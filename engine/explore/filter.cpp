#include "engine/explore/filter.h"

#include <algorithm>
#include <cmath>

#include "engine/core/text.h"
#include "engine/explore/condition_columns.h"
#include "engine/explore/masks.h"
#include "engine/explore/time_axis.h"
#include "engine/table/expression/program.h"
#include "engine/table/expression/syntax.h"
#include "engine/traversal/components.h"
#include "engine/traversal/cores.h"

namespace weft {
namespace {

std::string any_of_these(const std::vector<std::string>& names, std::string_view plural) {
  constexpr std::size_t kMostNamed = 3;
  if (names.size() > kMostNamed) return "one of " + counted(names.size(), plural, plural);
  std::string text;
  for (const std::string& name : names) text += (text.empty() ? "" : " or ") + name;
  return text;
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
    return rows_where(
        context, residence, filter.condition,
        ConditionColumns(host, version, results).scope(filter.element, filter.condition));
  }
  if (filter.kind == Filter::Kind::kNeighbourhood) {
    const std::vector<Vertex> near =
        neighbourhood(graph, centres_of(graph, filter), filter.steps, host.progress());
    return upload(context, membership(near, graph.vertex_count()));
  }
  const GraphView lists = graph.undirected.place(context, residence);
  if (filter.kind == Filter::Kind::kCore)
    return mask_at_least(context, core_numbers(context, lists), filter.steps);
  return mask_largest_part(context, connected_components(context, lists, nullptr));
}

/// An empty one keeps all.
struct Masks {
  Mask vertices{};
  Mask rows{};
};

Masks make_masks(Context& host, Context& context, Residence& residence, const GraphVersion& version,
                 const Filter& filter, std::span<const ScopedColumn> results) {
  Masks masks;
  if (filter.kind != Filter::Kind::kPeriod) {
    const bool of_rows =
        filter.kind == Filter::Kind::kCondition && filter.element == Element::kEdge;
    (of_rows ? masks.rows : masks.vertices) =
        make_mask(host, context, residence, version, filter, results);
    return masks;
  }
  for (const Element element : {Element::kVertex, Element::kEdge}) {
    const std::string condition =
        period_condition(*version.graph, element, filter.names.at(0), filter.from, filter.to);
    if (condition.empty()) continue;
    (element == Element::kEdge ? masks.rows : masks.vertices) =
        make_mask(host, context, residence, version, where(element, condition), {});
  }
  return masks;
}

std::string describe_rule(const Filter& filter) {
  switch (filter.kind) {
    case Filter::Kind::kCondition:
      return (filter.element == Element::kEdge ? "edges where " : "vertices where ") +
             filter.condition;
    case Filter::Kind::kCore:
      return "the " + std::to_string(filter.steps) + "-core";
    case Filter::Kind::kNeighbourhood:
      return (filter.steps == 0 ? "only " : "within " + counted(filter.steps, "step") + " of ") +
             any_of_these(filter.names, "vertices");
    case Filter::Kind::kPeriod:
      return filter.condition;
    case Filter::Kind::kGiant:
      break;
  }
  return "the largest component";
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
  return std::string(filter.is_alternative ? "or " : "") + (filter.is_negated ? "all but " : "") +
         describe_rule(filter);
}

std::vector<Filter> active_filters(const std::vector<Filter>& filters) {
  std::vector<Filter> active;
  bool has_partner = false;
  for (const Filter& filter : filters) {
    has_partner = has_partner && filter.is_alternative;
    if (filter.is_off) continue;
    active.push_back(filter);
    active.back().is_alternative = std::exchange(has_partner, true);
  }
  return active;
}

bool reads(const Filter& filter, Element element, const std::string& column) {
  if (filter.kind == Filter::Kind::kPeriod)
    return column == filter.names.at(0) ||
           (filter.names[0] == kStartColumn && column == kEndColumn);
  if (filter.kind != Filter::Kind::kCondition) return false;
  const std::vector<std::string> names =
      expression::columns_in(expression::parse(filter.condition));
  if (filter.element == element) return std::ranges::count(names, column) != 0;
  return element == Element::kVertex && std::ranges::any_of(kEnds, [&](std::string_view end) {
           return std::ranges::count(names, std::string(end) + '.' + column) != 0;
         });
}

GraphVersion apply_filter(Context& host, Context& context, Residence& residence,
                          const GraphVersion& version, std::span<const Filter> alternatives,
                          std::span<const ScopedColumn> results) {
  const Graph& graph = *version.graph;
  std::vector<Masks> all;
  for (const Filter& filter : alternatives)
    all.push_back(make_masks(host, context, residence, version, filter, results));
  Masks& kept = all[0];
  if (all.size() > 1 || alternatives[0].is_negated) {
    // Among filters on rows, one on vertices stands for the rows between those that it keeps.
    const bool by_rows = std::ranges::any_of(
        all, [](const Masks& one) { return one.vertices.empty() || !one.rows.empty(); });
    for (std::size_t index = 0; index < all.size(); ++index) {
      Masks& own = all[index];
      if (alternatives[index].is_negated)
        invert_mask(context, own.rows.empty() ? own.vertices : own.rows);
      if (by_rows && !own.vertices.empty()) {
        keep_rows_between(context, upload(context, row_ends(graph, true).data(), graph.row_count()),
                          upload(context, row_ends(graph, false).data(), graph.row_count()),
                          std::exchange(own.vertices, {}), own.rows);
      }
      if (index != 0)
        add_to_mask(context, by_rows ? own.rows : own.vertices,
                    by_rows ? kept.rows : kept.vertices);
    }
  }
  MaskedGraph left = mask_graph(context, host, residence, graph,
                                {kept.vertices.data(), kept.rows.data()}, graph.weight_rule);
  if (left.graph.vertex_count() == 0) {
    throw InputError("no vertex would pass the filter: " + describe(alternatives[0]));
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
