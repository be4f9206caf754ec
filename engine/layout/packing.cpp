#include "engine/layout/packing.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/traversal/components.h"

namespace weft {
namespace {

constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;

struct Component {
  Point low{HUGE_VALF, HUGE_VALF};
  Point high{-HUGE_VALF, -HUGE_VALF};
  Vertex members = 0;
  float radius = 0;  ///< About its centre.
  float scale = 1;
  Point place{0, 0};

  Point centre() const { return (low + high) / 2; }
};

std::vector<Component> measure(const std::vector<Point>& positions,
                               const std::vector<Vertex>& part_of, Vertex part_count) {
  std::vector<Component> parts(part_count);
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    Component& part = parts[part_of[vertex]];
    const Point at = positions[vertex];
    part.low = {std::min(part.low.x, at.x), std::min(part.low.y, at.y)};
    part.high = {std::max(part.high.x, at.x), std::max(part.high.y, at.y)};
    ++part.members;
  }
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    Component& part = parts[part_of[vertex]];
    part.radius = std::max(part.radius, norm(positions[vertex] - part.centre()));
  }
  return parts;
}

/// How far out the picture is taken, in each direction from the origin.
class Outline {
 public:
  /// Enough sectors for discs of `least_radius` to lie side by side at `distance`.
  Outline(float distance, float least_radius)
      : reach_(std::clamp(static_cast<std::size_t>(4 * kFullTurn * distance / least_radius),
                          std::size_t{256}, std::size_t{1} << 16)) {}

  void cover(Point centre, float radius) {
    const float distance = norm(centre);
    const float angle = std::atan2(centre.y, centre.x);
    const float half = distance > radius ? std::asin(radius / distance) : kFullTurn / 2;
    for_sectors(angle, half, [&](float& reach, float off) {
      const float across = distance * std::sin(off);
      reach = std::max(reach, distance * std::cos(off) +
                                  std::sqrt(std::max(radius * radius - across * across, 0.F)));
    });
  }

  /// The least distance at which a disc in that direction is clear of all that is covered.
  float distance_for(float angle, float radius) {
    float distance = radius + reach_[sector_of(angle)];
    for_sectors(angle, std::asin(radius / distance), [&](const float& reach, float off) {
      const float across = std::min(reach * std::abs(std::sin(off)), radius);
      distance =
          std::max(distance, reach * std::cos(off) + std::sqrt(radius * radius - across * across));
    });
    return distance;
  }

 private:
  std::size_t sector_of(float angle) const {
    const float turns = angle / kFullTurn + 2;
    return static_cast<std::size_t>((turns - std::floor(turns)) *
                                    static_cast<float>(reach_.size())) %
           reach_.size();
  }

  /// Calls visit(reach, angle from the middle) for each sector within `half` of `angle`.
  template <class Visit>
  void for_sectors(float angle, float half, Visit visit) {
    const float width = kFullTurn / static_cast<float>(reach_.size());
    const auto side = static_cast<std::ptrdiff_t>(half / width);
    const auto count = static_cast<std::ptrdiff_t>(reach_.size());
    const auto middle = static_cast<std::ptrdiff_t>(sector_of(angle));
    for (std::ptrdiff_t step = -side; step <= side; ++step)
      visit(reach_[(middle + step + count) % count], static_cast<float>(step) * width);
  }

  std::vector<float> reach_;
};

void centre_parts(std::vector<float>& depths, const std::vector<Vertex>& part_of,
                  Vertex part_count) {
  std::vector<double> totals(part_count);
  std::vector<Vertex> members(part_count);
  for (std::size_t vertex = 0; vertex < depths.size(); ++vertex) {
    totals[part_of[vertex]] += depths[vertex];
    ++members[part_of[vertex]];
  }
  for (std::size_t vertex = 0; vertex < depths.size(); ++vertex) {
    depths[vertex] -= static_cast<float>(totals[part_of[vertex]] / members[part_of[vertex]]);
  }
}

}  // namespace

void pack_parts(std::vector<Point>& positions, const std::vector<Vertex>& part_of,
                Vertex part_count) {
  std::vector<Component> parts = measure(positions, part_of, part_count);
  std::vector<Vertex> order(part_count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Vertex part) { return parts[part].members; });
  const Component& largest = parts[order[0]];
  // The room that a vertex has in the largest one, as a radius.
  const float room =
      largest.radius > 0 ? largest.radius / std::sqrt(static_cast<float>(largest.members)) : 1;
  const float margin = 0.55F * room;

  Outline outline(room * std::sqrt(static_cast<float>(positions.size())), margin);
  // The others keep out of its bays and holes, where they would seem to belong to it.
  const float bay = std::max(3 * margin, largest.radius / 12);
  const std::size_t stride = 1 + largest.members / 2000;
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    if (part_of[vertex] != order[0]) continue;
    outline.cover(positions[vertex] - largest.centre(), vertex % stride == 0 ? bay : margin);
  }

  // Each takes the innermost of a few directions, which go round by the golden angle.
  double turns = 0;
  for (const Vertex number : std::span(order).subspan(1)) {
    Component& part = parts[number];
    // The forces give it a size that suits their scale, and not that of the largest.
    const float fitting = room * std::sqrt(static_cast<float>(part.members));
    if (part.radius > 0)
      part.scale = std::clamp(part.radius, 0.6F * fitting, 1.2F * fitting) / part.radius;
    const float radius = part.scale * part.radius + margin;
    const unsigned tries = part.members > 1 || part_count < 10'000 ? 32 : 8;
    float nearest = HUGE_VALF;
    for (unsigned tried = 0; tried < tries; ++tried) {
      turns = std::fmod(turns + std::numbers::phi, 1.0);
      const float angle = kFullTurn * static_cast<float>(turns);
      const float distance = outline.distance_for(angle, radius);
      if (distance >= nearest) continue;
      nearest = distance;
      part.place = distance * Point{std::cos(angle), std::sin(angle)};
    }
    outline.cover(part.place, radius);
  }
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    const Component& part = parts[part_of[vertex]];
    positions[vertex] = part.place + part.scale * (positions[vertex] - part.centre());
  }
}

bool pack_components(Context& context, GraphView graph, Arrangement& arrangement) {
  const Partition parts = connected_components(context, graph, nullptr);
  if (parts.part_count < 2) return false;
  const std::vector<Vertex> part_of = download(context, parts.part_of);
  pack_parts(arrangement.positions, part_of, parts.part_count);
  if (!arrangement.depths.empty()) centre_parts(arrangement.depths, part_of, parts.part_count);
  return true;
}

}  // namespace weft
