#include "engine/layout/packing.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "engine/traversal/components.h"

namespace weft {
namespace {

constexpr float kFar = std::numeric_limits<float>::max();
constexpr double kAspect = 1.5;

struct Box {
  Point low{kFar, kFar};
  Point high{-kFar, -kFar};
  Vertex members = 0;
  Point shift{0, 0};

  float width() const { return high.x - low.x; }
  float height() const { return high.y - low.y; }
};

/// About the distance between neighbouring vertices of a component.
float spacing_in(const Box& box) {
  const float side = std::max(box.width(), box.height());
  return side > 0 ? side / std::sqrt(static_cast<float>(box.members)) : 1;
}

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
  std::vector<Box> boxes(part_count);
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    Box& box = boxes[part_of[vertex]];
    const Point at = positions[vertex];
    box.low = {std::min(box.low.x, at.x), std::min(box.low.y, at.y)};
    box.high = {std::max(box.high.x, at.x), std::max(box.high.y, at.y)};
    ++box.members;
  }
  std::vector<Vertex> order(part_count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Vertex part) { return boxes[part].members; });

  const float gap = 0.8F * spacing_in(boxes[order[0]]);
  double area = 0;
  float height = 0;
  for (const Box& box : boxes) {
    area += static_cast<double>(box.width() + gap) * (box.height() + gap);
    height = std::max(height, box.height());
  }
  height = std::max(height, static_cast<float>(std::sqrt(area / kAspect)));

  // Rows fill a column from its top. A column is as wide as the component that began it.
  float left = 0;
  float right = 0;
  float row_bottom = 0;
  Point next{0, 0};
  for (const Vertex part : order) {
    Box& box = boxes[part];
    if (next.x > left && next.x + box.width() > right) next = {left, row_bottom + gap};
    if (next.y + box.height() > height) {
      left = right + gap;
      next = {left, 0};
      row_bottom = 0;
    }
    box.shift = {next.x - box.low.x, -next.y - box.high.y};
    right = std::max(right, next.x + box.width());
    row_bottom = std::max(row_bottom, next.y + box.height());
    next.x += box.width() + gap;
  }
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    const Point shift = boxes[part_of[vertex]].shift;
    positions[vertex] = {positions[vertex].x + shift.x - right / 2,
                         positions[vertex].y + shift.y + height / 2};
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
