#include "render/group_places.h"

#include <algorithm>
#include <cmath>

#include "engine/layout/vectors.h"

namespace weft {

std::vector<GroupPlace> locate_groups(GraphView graph, std::span<const Point> positions,
                                      std::span<const std::uint32_t> codes, std::uint32_t count) {
  constexpr std::uint32_t kMostGroups = 2000;
  std::vector<GroupPlace> places(std::min(count, kMostGroups));
  const auto for_members = [&](const auto& visit) {
    for (Vertex vertex = 0; vertex < codes.size(); ++vertex) {
      if (codes[vertex] < places.size()) visit(vertex, places[codes[vertex]]);
    }
  };
  GroupPlace whole;
  for_members([&](Vertex vertex, GroupPlace& place) {
    for (GroupPlace* const of : {&place, &whole})
      of->centre = of->centre + (positions[vertex] - of->centre) / static_cast<float>(++of->size);
    if (place.size == 1 || graph.degree(vertex) > graph.degree(place.top)) place.top = vertex;
  });
  double spread = 0;
  std::vector<float> nearest(places.size(), HUGE_VALF);
  for_members([&](Vertex vertex, GroupPlace& place) {
    const float distance = norm(positions[vertex] - place.centre);
    place.radius += distance / static_cast<float>(place.size);
    spread += norm(positions[vertex] - whole.centre) / static_cast<float>(whole.size);
    if (distance >= nearest[codes[vertex]]) return;
    nearest[codes[vertex]] = distance;
    place.middle = vertex;
  });
  for (GroupPlace& place : places)
    place.is_compact = place.size != 0 && place.radius < 0.6 * spread;
  return places;
}

std::vector<std::uint32_t> part_hues(const std::vector<GroupPlace>& places, std::uint32_t hues) {
  // Two discs touch at 1.5 times the sum of their members' mean distances.
  constexpr float kClear = 3;
  std::vector<std::uint32_t> numbers;
  for (const GroupPlace& place : places) {
    const auto group = static_cast<std::uint32_t>(numbers.size());
    std::vector<float> clearances(hues, HUGE_VALF);
    for (std::uint32_t earlier = 0; earlier < group; ++earlier) {
      const GroupPlace& other = places[earlier];
      if (other.size == 0 || place.radius + other.radius == 0) continue;
      float& clearance = clearances[numbers[earlier] % hues];
      clearance =
          std::min(clearance, norm(place.centre - other.centre) / (place.radius + other.radius));
    }
    const auto freest =
        static_cast<std::uint32_t>(std::ranges::max_element(clearances) - clearances.begin());
    // Small groups with room between them are neighbours too.
    const float nearest = std::ranges::min(clearances);
    const bool stays = !place.is_compact || group < hues ||
                       clearances[group % hues] >= std::max(kClear, 2 * nearest);
    numbers.push_back(stays ? group : group - group % hues + freest);
  }
  return numbers;
}

}  // namespace weft
