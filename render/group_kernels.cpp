#include <algorithm>
#include <cstring>
#include <numeric>

#include "engine/exec/portable.h"
#include "engine/layout/vectors.h"
#include "render/group_places.h"

namespace weft::WEFT_BACKEND {
namespace {

/// The vertices that are in one of the first `count` groups.
struct Members {
  std::span<const Vertex> vertices;
  const double* groups;
  std::uint32_t count;

  WEFT_DEVICE std::uint32_t group_at(std::size_t index) const {
    return static_cast<std::uint32_t>(groups[vertices[index]]);
  }
};

/// For each group, the sum of value_of(vertex, group).
template <class Value>
std::vector<double> sums_of(Context& context, Members members, Value value_of) {
  auto sums = zeros<double>(context, members.count);
  add_to_bins(
      context, members.vertices.size(), sums,
      [=] WEFT_DEVICE(std::size_t index) { return members.group_at(index); },
      [=] WEFT_DEVICE(std::size_t index) -> double {
        return value_of(members.vertices[index], members.group_at(index));
      });
  return download(context, sums);
}

/// For each group, the first vertex with the least key_of(vertex, group), or kNoVertex.
template <class Key>
std::vector<Vertex> least_of(Context& context, Members members, Key key_of) {
  auto claims = filled(context, members.count, ~std::uint64_t{0});
  std::uint64_t* const least = claims.data();
  for_each(context, members.vertices.size(), [=] WEFT_DEVICE(std::size_t index) {
    const Vertex vertex = members.vertices[index];
    const std::uint32_t group = members.group_at(index);
    const std::uint64_t claim = std::uint64_t{key_of(vertex, group)} << 32 | vertex;
    if (claim < atomic_load(least + group)) atomic_min(least + group, claim);
  });
  const std::vector<std::uint64_t> winners = download(context, claims);
  return {winners.begin(), winners.end()};
}

}  // namespace

std::vector<GroupPlace> locate_groups(Context& context, GraphView graph, const Point* positions,
                                      const Buffer<double>& groups, std::uint32_t count) {
  constexpr std::uint32_t kMostGroups = 2000;
  count = std::min(count, kMostGroups);
  const double* const group_of = groups.data();
  const auto listed = tabulate_where<Vertex>(
      context, groups.size(), [=] WEFT_DEVICE(Vertex vertex) { return group_of[vertex] < count; },
      [] WEFT_DEVICE(Vertex vertex) { return vertex; });
  if (listed.empty()) return std::vector<GroupPlace>(count);
  const Members members{listed, group_of, count};

  const auto sizes = sums_of(context, members, [] WEFT_DEVICE(Vertex, Vertex) { return 1; });
  const auto across = sums_of(
      context, members, [=] WEFT_DEVICE(Vertex vertex, Vertex) { return positions[vertex].x; });
  const auto up = sums_of(context, members,
                          [=] WEFT_DEVICE(Vertex vertex, Vertex) { return positions[vertex].y; });
  const auto mean = [&](const std::vector<double>& sums, std::uint32_t group) {
    return static_cast<float>(sums[group] / std::max(sizes[group], 1.0));
  };
  const auto mean_of_all = [&](const std::vector<double>& sums) {
    return static_cast<float>(std::reduce(sums.begin(), sums.end()) / listed.size());
  };
  std::vector<Point> centres(count);
  for (std::uint32_t group = 0; group < count; ++group)
    centres[group] = {mean(across, group), mean(up, group)};

  const Buffer<Point> resident_centres = upload(context, centres);
  const std::span<const Point> centre_of = resident_centres;
  const auto distance = [=] WEFT_DEVICE(Vertex vertex, Vertex group) {
    return norm(positions[vertex] - centre_of[group]);
  };
  const Point middle{mean_of_all(across), mean_of_all(up)};
  const float spread =
      mean_of_all(sums_of(context, members, [=] WEFT_DEVICE(Vertex vertex, Vertex) {
        return norm(positions[vertex] - middle);
      }));
  const auto distances = sums_of(context, members, distance);
  // Floats that are not negative order as their bits do.
  const auto nearest = least_of(context, members, [=] WEFT_DEVICE(Vertex vertex, Vertex group) {
    const float away = distance(vertex, group);
    std::uint32_t bits = 0;
    memcpy(&bits, &away, sizeof bits);
    return bits;
  });
  const auto busiest = least_of(
      context, members, [=] WEFT_DEVICE(Vertex vertex, Vertex) { return ~graph.degree(vertex); });

  std::vector<GroupPlace> places;
  for (std::uint32_t group = 0; group < count; ++group) {
    const float radius = mean(distances, group);
    places.push_back({static_cast<Vertex>(sizes[group]), centres[group], radius, nearest[group],
                      busiest[group], sizes[group] != 0 && radius < 0.6F * spread});
  }
  return places;
}

}  // namespace weft::WEFT_BACKEND
