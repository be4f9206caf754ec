#include "engine/explore/overview.h"

#include <algorithm>
#include <cmath>

#include "engine/core/text.h"
#include "engine/explore/pair_sums.h"
#include "engine/graph/builder.h"
#include "engine/graph/weights.h"
#include "engine/io/column_parser.h"
#include "engine/table/categories.h"

namespace weft {

Grouping grouping_by(std::shared_ptr<const Graph> graph, const ListedColumn& column,
                     std::vector<Point> positions) {
  constexpr std::size_t kMostGroups = 5000;
  const Column groups = column.groups();
  const std::size_t count = std::min<std::size_t>(groups.category_count(), kMostGroups + 1);
  const bool name_taken = column.name == "label" || column.name == kMembersColumn;
  Grouping grouping{
      std::move(graph),        name_taken ? "group" : column.name, {}, {}, std::move(positions),
      std::vector<bool>(count)};
  for (Vertex group = 0; group < count; ++group)
    grouping.group_names.push_back(column.group_title(group));
  if (count > kMostGroups) grouping.group_names.back() = "others";
  grouping.group_of = codes_of(groups);
  for (Vertex& group : grouping.group_of) {
    if (group != kNoVertex) group = std::min<Vertex>(group, kMostGroups);
  }
  return grouping;
}

Overview collapse_groups(Context& host, Context& context, const Grouping& grouping) {
  const Graph& graph = *grouping.graph;
  const auto is_closed = [&](Vertex group) { return group != kNoVertex && !grouping.open[group]; };
  Overview overview;
  std::vector<Vertex> firsts;  // a member of each part
  std::vector<Vertex> members;
  std::vector<Vertex> part_of(graph.vertex_count());
  std::vector<Vertex> part_of_group(grouping.open.size(), kNoVertex);
  for (Vertex vertex = 0; vertex < graph.vertex_count(); ++vertex) {
    const Vertex group = grouping.group_of[vertex];
    Vertex part = is_closed(group) ? part_of_group[group] : kNoVertex;
    if (part == kNoVertex) {
      part = static_cast<Vertex>(firsts.size());
      if (is_closed(group)) part_of_group[group] = part;
      firsts.push_back(vertex);
      members.push_back(0);
      overview.group_of.push_back(group);
      overview.positions.push_back({0, 0});
    }
    part_of[vertex] = part;
    const auto count = static_cast<float>(++members[part]);
    Point& mean = overview.positions[part];
    const Point position = grouping.positions[vertex];
    mean = {mean.x + (position.x - mean.x) / count, mean.y + (position.y - mean.y) / count};
  }

  EdgeList list;
  RawCells labels;
  RawCells sizes;
  RawCells groups;
  for (Vertex part = 0; part < firsts.size(); ++part) {
    const Vertex group = overview.group_of[part];
    const std::string name = group != kNoVertex ? grouping.group_names[group] : "";
    const std::string title = grouping.name + ' ' + name;
    list.ids.push_back(is_closed(group) ? title : graph.ids[firsts[part]]);
    // A number alone would not say what it is.
    const std::string& label = parse_number<double>(name) ? title : name;
    labels.push_back(is_closed(group) ? label : graph.display_name(firsts[part]));
    sizes.push_back(std::to_string(members[part]));
    groups.push_back(name);
  }
  list.attributes = {parse_column(host, "label", labels, {ValueType::kText}),
                     parse_column(host, kMembersColumn, sizes),
                     parse_column(host, grouping.name, groups, {ValueType::kText})};
  list.keeps_repeats = false;
  const std::shared_ptr<const Graph> weighed = with_strengths(grouping.graph);
  const auto sum_on = [&](Context& own) {
    Residence residence;
    return sum_between_parts(own, weighed->arcs().place(own, residence), graph.directed, part_of,
                             firsts.size());
  };
  constexpr std::size_t kBytesPerArc = 24;
  const bool fits =
      kBytesPerArc * graph.arcs().targets.size() < context.backend().available_bytes();
  for (const PairSum& pair : sum_on(fits ? context : host)) {
    list.sources.push_back(pair.first);
    list.targets.push_back(pair.second);
    list.weights.push_back(pair.sum);
  }
  overview.graph = build_graph(host, std::move(list), {WeightMeaning::kStrength}).graph;
  return overview;
}

}  // namespace weft
