#include "render/group_places.h"

#include <algorithm>
#include <cmath>

#include "engine/layout/vectors.h"

namespace weft {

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
