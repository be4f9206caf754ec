#include "engine/layout/body_tree.h"

#include <cmath>
#include <limits>

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

/// A cell is opened within this many of its radii. Beyond, the first neglected term of its
/// expansion is at most 1 / kOpeningRadii^3 of its push, and usually far less.
constexpr float kOpeningRadii = 1.8F;
constexpr int kCurveBits = 16;

struct Box {
  float left;
  float bottom;
  float right;
  float top;
};

WEFT_DEVICE std::uint32_t hilbert_index(std::uint32_t x, std::uint32_t y) {
  std::uint32_t index = 0;
  for (int bit = kCurveBits - 1; bit >= 0; --bit) {
    const std::uint32_t right = (x >> bit) & 1;
    const std::uint32_t upper = (y >> bit) & 1;
    index = index << 2 | ((3 * right) ^ upper);
    // The lower quadrants are transposed, and the lower right one is mirrored too.
    const std::uint32_t mirror = 0 - (right & ~upper);
    const std::uint32_t transpose = (x ^ y) & (upper - 1);
    x ^= mirror ^ transpose;
    y ^= mirror ^ transpose;
  }
  return index;
}

Buffer<Vertex> order_along_curve(Context& context, const Buffer<Point>& positions) {
  constexpr float kFar = std::numeric_limits<float>::max();
  const std::span<const Point> points = positions;
  Buffer<Box> bounds(context, 1);
  reduce_into(
      context, positions.size(), Box{kFar, kFar, -kFar, -kFar},
      [=] WEFT_DEVICE(std::size_t vertex) {
        return Box{points[vertex].x, points[vertex].y, points[vertex].x, points[vertex].y};
      },
      [] WEFT_DEVICE(Box a, Box b) {
        return Box{std::min(a.left, b.left), std::min(a.bottom, b.bottom),
                   std::max(a.right, b.right), std::max(a.top, b.top)};
      },
      bounds.data());

  const Box* const box = bounds.data();
  auto keys = tabulate<std::uint32_t>(context, positions.size(), [=] WEFT_DEVICE(Vertex vertex) {
    const float side = std::max(box->right - box->left, box->top - box->bottom) + 1e-6F;
    const float scale = ((1U << kCurveBits) - 1) / side;
    return hilbert_index(static_cast<std::uint32_t>((points[vertex].x - box->left) * scale),
                         static_cast<std::uint32_t>((points[vertex].y - box->bottom) * scale));
  });
  auto order = sequence<Vertex>(context, positions.size());
  sort_pairs(context, keys, order, 2 * kCurveBits);
  return order;
}

WEFT_DEVICE Cell as_cell(const Cell& cell) { return cell; }
WEFT_DEVICE Cell as_cell(const Body& body) { return {body.x, body.y, body.mass, 0, 0, 0, 0}; }

template <unsigned kCount, class Part>
WEFT_DEVICE Cell merge(const Part* parts) {
  Cell whole{0, 0, 0, -1, 0, 0, 0};
  for (unsigned index = 0; index < kCount; ++index) {
    whole.mass += parts[index].mass;
    whole.x += parts[index].mass * parts[index].x;
    whole.y += parts[index].mass * parts[index].y;
  }
  if (whole.mass == 0) return whole;
  whole.x /= whole.mass;
  whole.y /= whole.mass;
  for (unsigned index = 0; index < kCount; ++index) {
    const Cell part = as_cell(parts[index]);
    if (part.mass == 0) continue;
    const float dx = part.x - whole.x;
    const float dy = part.y - whole.y;
    whole.quadrupole_real += part.quadrupole_real + part.mass * (dx * dx - dy * dy);
    whole.quadrupole_imaginary += part.quadrupole_imaginary + part.mass * 2 * dx * dy;
    whole.radius = std::max(whole.radius, part.radius + std::sqrt(dx * dx + dy * dy));
  }
  whole.opening_squared = kOpeningRadii * kOpeningRadii * whole.radius * whole.radius;
  return whole;
}

}  // namespace

BodyTree build_body_tree(Context& context, const Buffer<Point>& positions,
                         const Buffer<float>& masses) {
  const std::size_t count = positions.size();
  const auto used_leaves = divide_up<std::size_t>(count, kBodiesPerLeaf);
  const Buffer<Vertex> order = order_along_curve(context, positions);
  const std::span<const Vertex> vertex_at = order;
  const std::span<const Point> points = positions;
  const std::span<const float> mass_of = masses;

  BodyTree tree;
  tree.bodies =
      tabulate<Body>(context, used_leaves * kBodiesPerLeaf, [=] WEFT_DEVICE(std::size_t index) {
        if (index >= count) return Body{0, 0, 0, kNoVertex};
        const Vertex vertex = vertex_at[index];
        return Body{points[vertex].x, points[vertex].y, mass_of[vertex], vertex};
      });
  tree.bodies.truncate(count);

  std::size_t leaves = 1;
  while (leaves < used_leaves) leaves *= 4;
  tree.first_leaf = static_cast<std::uint32_t>((leaves - 1) / 3);
  tree.cells = Buffer<Cell>(context, tree.first_leaf + leaves);
  const Body* const bodies = tree.bodies.data();
  Cell* const cells = tree.cells.data();
  Cell* const leaf_cells = cells + tree.first_leaf;
  for_each(context, leaves, [=] WEFT_DEVICE(std::size_t leaf) {
    leaf_cells[leaf] = leaf < used_leaves ? merge<kBodiesPerLeaf>(bodies + leaf * kBodiesPerLeaf)
                                          : Cell{0, 0, 0, -1, 0, 0, 0};
  });
  for (std::size_t width = leaves / 4; width > 0; width /= 4) {
    const std::size_t first = (width - 1) / 3;
    for_each(context, width, [=] WEFT_DEVICE(std::size_t index) {
      cells[first + index] = merge<4>(cells + 4 * (first + index) + 1);
    });
  }
  return tree;
}

}  // namespace weft::WEFT_BACKEND
