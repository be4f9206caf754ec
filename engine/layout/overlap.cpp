#include "engine/layout/overlap.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "engine/core/hash.h"
#include "engine/layout/vectors.h"
#include "engine/layout/vertex_size.h"

namespace weft {
namespace {

struct Disc {
  Point centre;
  float radius;
};

/// Discs, listed under each square of a hashed grid that they reach into.
class DiscGrid {
 public:
  DiscGrid(std::size_t count, float side) : side_(side), newest_(std::bit_ceil(4 * count), kNone) {}

  bool has_room_for(Disc disc) const {
    return all_squares(disc, [&](std::size_t bucket) {
      for (std::size_t entry = newest_[bucket]; entry != kNone; entry = entries_[entry].older) {
        const Disc& other = entries_[entry].disc;
        const Point apart = other.centre - disc.centre;
        const float reach = other.radius + disc.radius;
        if (dot(apart, apart) < reach * reach) return false;
      }
      return true;
    });
  }

  void add(Disc disc) {
    all_squares(disc, [&](std::size_t bucket) {
      entries_.push_back({disc, newest_[bucket]});
      newest_[bucket] = entries_.size() - 1;
      return true;
    });
  }

 private:
  static constexpr std::size_t kNone = ~std::size_t{0};

  struct Entry {
    Disc disc;
    std::size_t older;
  };

  template <class Test>
  bool all_squares(Disc disc, Test test) const {
    const auto square = [this](float at) {
      return static_cast<std::int64_t>(std::floor(at / side_));
    };
    const std::int64_t last_row = square(disc.centre.y + disc.radius);
    const std::int64_t last_column = square(disc.centre.x + disc.radius);
    for (std::int64_t row = square(disc.centre.y - disc.radius); row <= last_row; ++row) {
      for (std::int64_t column = square(disc.centre.x - disc.radius); column <= last_column;
           ++column) {
        if (!test((mix(row) + column) & (newest_.size() - 1))) return false;
      }
    }
    return true;
  }

  float side_;
  std::vector<std::size_t> newest_;
  std::vector<Entry> entries_;
};

/// The spiral widens by the share `growth` at each try, so a crowd is left in few of them.
Point free_place(const DiscGrid& grid, Disc disc, float angle, float growth) {
  constexpr float kGoldenAngle = 2.3999632F;
  Disc tried = disc;
  for (float distance = 0; !grid.has_room_for(tried); angle += kGoldenAngle) {
    distance += growth * (distance + 3 * disc.radius);
    tried.centre = disc.centre + distance * Point{std::cos(angle), std::sin(angle)};
  }
  return tried.centre;
}

}  // namespace

void separate_discs(std::vector<Point>& centres, const std::vector<float>& radii,
                    const std::vector<Vertex>& fixed, const Progress& progress) {
  if (centres.size() < 2) return;
  const auto count = static_cast<float>(centres.size());
  const double squares = std::inner_product(radii.begin(), radii.end(), radii.begin(), 0.0);
  float square_side = std::max(3 * std::sqrt(static_cast<float>(squares) / count), 1e-12F);
  // Squares finer than a float can tell apart out there would be too many to number.
  for (const Point centre : centres) square_side = std::max(square_side, 1e-7F * norm(centre));
  DiscGrid grid(centres.size(), square_side);
  std::vector<bool> stays(centres.size());
  for (const Vertex vertex : fixed) {
    stays[vertex] = true;
    grid.add({centres[vertex], radii[vertex]});
  }
  std::vector<Vertex> order(centres.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Vertex vertex) { return radii[vertex]; });
  const float growth = std::clamp(std::sqrt(count) / 5000, 0.005F, 0.1F);
  for (const Vertex vertex : order) {
    if (stays[vertex]) continue;
    progress.throw_if_cancelled();
    centres[vertex] = free_place(grid, {centres[vertex], radii[vertex]},
                                 6.2831853F * random_unit(0, vertex), growth);
    grid.add({centres[vertex], radii[vertex]});
  }
}

void remove_overlaps(std::vector<Point>& positions, GraphView graph, std::vector<float> sizes,
                     const std::vector<Vertex>& fixed, const Progress& progress) {
  constexpr float kWindowPixels = 520;
  constexpr float kMargin = 1.15F;  // the picture grows a little, and its vertices with it
  constexpr float kMostShareOfSpacing = 0.3F;
  if (positions.size() < 2) return;
  for (auto vertex = static_cast<Vertex>(sizes.size()); vertex < positions.size(); ++vertex) {
    sizes.push_back(size_by_degree(graph, vertex));
  }
  const auto [left, right] = std::ranges::minmax(positions, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(positions, {}, &Point::y);
  const float side = std::max(right.x - left.x, top.y - bottom.y);
  const float across = std::sqrt(static_cast<float>(positions.size()));
  const float spacing = kWindowPixels / across;
  const float share =
      std::min(kMargin * radius_for_spacing(spacing) / spacing, kMostShareOfSpacing);
  for (float& size : sizes) size *= share * (side > 0 ? side : 1) / across;
  separate_discs(positions, sizes, fixed, progress);
}

}  // namespace weft
