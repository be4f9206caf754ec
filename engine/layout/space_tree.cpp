#include "engine/layout/space_tree.h"

#include <limits>

#include "engine/layout/tree_walk.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr float kOpeningRadii = 1.5F;
constexpr int kCurveBits = 10;

/// A warp has a body in each lane. A CPU thread has several, for the compiler to vectorise.
constexpr unsigned kBodiesPerLane = Team::kSize == 1 ? 16 : 1;
constexpr std::size_t kBodiesPerGroup = std::size_t{kBodiesPerLane} * Team::kSize;

struct alignas(16) SpaceBody {
  float x;
  float y;
  float z;
  float mass;
};

struct SpaceCell {
  SpaceBody centre;
  float radius;
  float opening_squared;  ///< Negative if empty.
};

struct SpaceTreeView {
  const SpaceBody* bodies;
  const SpaceCell* cells;
  std::uint32_t first_leaf;
};

struct SpaceBox {
  Point3 low;
  Point3 high;
};

WEFT_DEVICE Point3 place_of(const SpaceBody& body) { return {body.x, body.y, body.z}; }
WEFT_DEVICE SpaceCell as_cell(const SpaceCell& cell) { return cell; }
WEFT_DEVICE SpaceCell as_cell(const SpaceBody& body) { return {body, 0, 0}; }

/// Skilling's transform (2004), with the bits of the three axes interleaved.
WEFT_DEVICE std::uint32_t hilbert_index(Point3 at) {
  std::uint32_t axes[3] = {static_cast<std::uint32_t>(at.x), static_cast<std::uint32_t>(at.y),
                           static_cast<std::uint32_t>(at.z)};
  for (std::uint32_t bit = 1U << (kCurveBits - 1); bit > 1; bit >>= 1) {
    for (std::uint32_t& axis : axes) {
      const bool inverts = (axis & bit) != 0;
      const std::uint32_t exchanged = inverts ? 0 : (axes[0] ^ axis) & (bit - 1);
      axes[0] ^= inverts ? bit - 1 : exchanged;
      axis ^= exchanged;
    }
  }
  std::uint32_t index = 0;
  for (int bit = kCurveBits - 1; bit >= 0; --bit) {
    for (const std::uint32_t axis : axes) index = index << 1 | ((index ^ (axis >> bit)) & 1);
  }
  return index;
}

Buffer<Vertex> order_along_curve(Context& context, const Buffer<Point3>& positions) {
  constexpr float kFar = std::numeric_limits<float>::max();
  const std::span<const Point3> points = positions;
  Buffer<SpaceBox> bounds(context, 1);
  reduce_into(
      context, positions.size(), SpaceBox{{kFar, kFar, kFar}, {-kFar, -kFar, -kFar}},
      [=] WEFT_DEVICE(std::size_t vertex) { return SpaceBox{points[vertex], points[vertex]}; },
      [] WEFT_DEVICE(SpaceBox a, SpaceBox b) {
        return SpaceBox{
            {std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y), std::min(a.low.z, b.low.z)},
            {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y),
             std::max(a.high.z, b.high.z)}};
      },
      bounds.data());

  const SpaceBox* const box = bounds.data();
  auto keys = tabulate<std::uint32_t>(context, positions.size(), [=] WEFT_DEVICE(Vertex vertex) {
    const Point3 sides = box->high - box->low;
    const float side = std::max({sides.x, sides.y, sides.z}) + 1e-6F;
    return hilbert_index(((1U << kCurveBits) - 1) / side * (points[vertex] - box->low));
  });
  auto order = sequence<Vertex>(context, positions.size());
  sort_pairs(context, keys, order, 3 * kCurveBits);
  return order;
}

template <unsigned kCount, class Part>
WEFT_DEVICE SpaceCell merge(const Part* parts) {
  float mass = 0;
  Point3 moment{0, 0, 0};
  for (unsigned index = 0; index < kCount; ++index) {
    const SpaceBody part = as_cell(parts[index]).centre;
    mass += part.mass;
    moment = moment + part.mass * place_of(part);
  }
  if (mass == 0) return {{0, 0, 0, 0}, 0, -1};
  const Point3 centre = moment / mass;
  float radius = 0;
  for (unsigned index = 0; index < kCount; ++index) {
    const SpaceCell part = as_cell(parts[index]);
    if (part.centre.mass == 0) continue;
    radius = std::max(radius, part.radius + norm(place_of(part.centre) - centre));
  }
  return {{centre.x, centre.y, centre.z, mass},
          radius,
          kOpeningRadii * kOpeningRadii * radius * radius};
}

struct SpaceGroup {
  Team team;
  float x[kBodiesPerLane] = {};
  float y[kBodiesPerLane] = {};
  float z[kBodiesPerLane] = {};
  float push_x[kBodiesPerLane] = {};
  float push_y[kBodiesPerLane] = {};
  float push_z[kBodiesPerLane] = {};

  WEFT_DEVICE bool any_must_open(const SpaceCell cell) const {
    unsigned near = 0;
    for (unsigned own = 0; own < kBodiesPerLane; ++own) {
      const float dx = x[own] - cell.centre.x;
      const float dy = y[own] - cell.centre.y;
      const float dz = z[own] - cell.centre.z;
      near += dx * dx + dy * dy + dz * dz < cell.opening_squared ? 1 : 0;
    }
    unsigned lanes = 0;
    team.rank(near != 0, lanes);
    return lanes != 0;
  }

  WEFT_DEVICE void add(const SpaceCell cell) { add(cell.centre); }
  WEFT_DEVICE void add(const SpaceBody source) {
    for (unsigned own = 0; own < kBodiesPerLane; ++own) {
      const float dx = x[own] - source.x;
      const float dy = y[own] - source.y;
      const float dz = z[own] - source.z;
      const float scale = source.mass / (dx * dx + dy * dy + dz * dz + kSofteningSquared);
      push_x[own] += dx * scale;
      push_y[own] += dy * scale;
      push_z[own] += dz * scale;
    }
  }
};

Buffer<Point3> walk_for_all(Context& context, SpaceTreeView tree, const Buffer<Vertex>& order) {
  const std::size_t count = order.size();
  const std::span<const Vertex> vertex_at = order;
  Buffer<Point3> pushes(context, count);
  const std::span<Point3> push_of = pushes;
  for_each_team(
      context, divide_up(count, kBodiesPerGroup), [=] WEFT_DEVICE(Team team, std::size_t index) {
        const std::size_t first =
            index * kBodiesPerGroup + std::size_t{team.lane()} * kBodiesPerLane;
        SpaceGroup group{team};
        for (unsigned own = 0; own < kBodiesPerLane; ++own) {
          const SpaceBody body = tree.bodies[first + own < count ? first + own : count - 1];
          group.x[own] = body.x;
          group.y[own] = body.y;
          group.z[own] = body.z;
        }
        walk(tree, group);
        for (unsigned own = 0; own < kBodiesPerLane && first + own < count; ++own) {
          push_of[vertex_at[first + own]] = {group.push_x[own], group.push_y[own],
                                             group.push_z[own]};
        }
      });
  return pushes;
}

}  // namespace

Buffer<Point3> repel_in_space(Context& context, const Buffer<Point3>& positions,
                              const Buffer<float>& masses) {
  const std::size_t count = positions.size();
  const auto used_leaves = divide_up<std::size_t>(count, kBodiesPerLeaf);
  const Buffer<Vertex> order = order_along_curve(context, positions);
  const std::span<const Vertex> vertex_at = order;
  const std::span<const Point3> points = positions;
  const std::span<const float> mass_of = masses;
  const auto sorted = tabulate<SpaceBody>(
      context, used_leaves * kBodiesPerLeaf, [=] WEFT_DEVICE(std::size_t index) {
        if (index >= count) return SpaceBody{0, 0, 0, 0};
        const Point3 at = points[vertex_at[index]];
        return SpaceBody{at.x, at.y, at.z, mass_of[vertex_at[index]]};
      });

  std::size_t leaves = 1;
  while (leaves < used_leaves) leaves *= 4;
  const auto first_leaf = static_cast<std::uint32_t>((leaves - 1) / 3);
  Buffer<SpaceCell> tree(context, first_leaf + leaves);
  const SpaceBody* const bodies = sorted.data();
  SpaceCell* const cells = tree.data();
  for_each(context, leaves, [=] WEFT_DEVICE(std::size_t leaf) {
    cells[first_leaf + leaf] = leaf < used_leaves
                                   ? merge<kBodiesPerLeaf>(bodies + leaf * kBodiesPerLeaf)
                                   : SpaceCell{{0, 0, 0, 0}, 0, -1};
  });
  for (std::size_t width = leaves / 4; width > 0; width /= 4) {
    const std::size_t first = (width - 1) / 3;
    for_each(context, width, [=] WEFT_DEVICE(std::size_t index) {
      cells[first + index] = merge<4>(cells + 4 * (first + index) + 1);
    });
  }
  return walk_for_all(context, {bodies, cells, first_leaf}, order);
}

}  // namespace weft::WEFT_BACKEND
