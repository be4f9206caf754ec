#include "engine/measures/group_profile.h"

#include <algorithm>
#include <map>

#include "engine/table/categories.h"

namespace weft {
namespace {

GroupTrait trait_of(const Column& column, const std::vector<std::uint32_t>& codes,
                    const std::vector<Vertex>& members) {
  GroupTrait trait{column.name, NAN, {}, 0};
  double total = 0;
  double known = 0;
  std::map<std::uint32_t, Vertex> counts;
  const bool has_amounts = column.has_amounts();
  for (const Vertex member : members) {
    if (!column.has(member)) continue;
    ++known;
    if (has_amounts) total += column.number(member);
    if (!codes.empty() && codes[member] != kNoRow) ++counts[codes[member]];
  }
  if (has_amounts) trait.mean = total / known;
  const auto commonest =
      std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; });
  if (commonest == counts.end()) return trait;
  trait.commonest = column.groups().category_name(commonest->first);
  trait.share = commonest->second / static_cast<double>(members.size());
  return trait;
}

}  // namespace

std::vector<GroupProfile> profile_groups(const Graph& graph,
                                         std::span<const std::uint32_t> group_of,
                                         std::uint32_t count, const Table& columns,
                                         const Progress& progress) {
  constexpr std::size_t kTopCount = 3;
  std::vector<GroupProfile> profiles(count);
  std::vector<std::vector<Vertex>> members(count);
  std::vector<Vertex> ties_inside(graph.vertex_count());
  const GraphView arcs = graph.arcs().view();
  for (Vertex source = 0; source < arcs.vertex_count; ++source) {
    progress.throw_if_cancelled();
    const std::uint32_t own = group_of[source];
    if (own < count) members[own].push_back(source);
    for (const Vertex target : arcs.neighbours(source)) {
      if (!graph.directed && target < source) continue;
      if (own < count) ++(group_of[target] == own ? profiles[own].inside : profiles[own].outside);
      if (group_of[target] == own) {
        ++ties_inside[source];
        ++ties_inside[target];
      } else if (group_of[target] < count) {
        ++profiles[group_of[target]].outside;
      }
    }
  }
  for (std::uint32_t group = 0; group < count; ++group) {
    GroupProfile& profile = profiles[group];
    profile.size = members[group].size();
    profile.density = (graph.directed ? 1.0 : 2.0) * static_cast<double>(profile.inside) /
                      (profile.size * (profile.size - 1.0));
    profile.top.resize(std::min<std::size_t>(kTopCount, profile.size));
    std::ranges::partial_sort_copy(members[group], profile.top, [&](Vertex one, Vertex other) {
      return std::pair(ties_inside[other], one) < std::pair(ties_inside[one], other);
    });
  }
  for (const Column& column : columns) {
    progress.throw_if_cancelled();
    if (!column.has_amounts() && !column.has_groups()) continue;
    const std::vector<std::uint32_t> codes =
        column.has_groups() ? codes_of(column.groups()) : std::vector<std::uint32_t>();
    for (std::uint32_t group = 0; group < count; ++group)
      profiles[group].traits.push_back(trait_of(column, codes, members[group]));
  }
  return profiles;
}

}  // namespace weft
