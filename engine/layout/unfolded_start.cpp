#include "engine/layout/unfolded_start.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "engine/core/hash.h"

namespace weft {
namespace {

constexpr std::size_t kPivots = 24;
constexpr Offset kMostMeanDegree = 12;
constexpr Vertex kFewestVertices = 50;

using Row = std::array<float, kPivots>;
using Direction = std::array<double, kPivots>;

/// Returns the vertices that `source` reaches, the farthest last.
std::vector<Vertex> measure_hops(const Csr& lists, Vertex source, std::vector<Vertex>& hops) {
  hops.assign(lists.offsets.size() - 1, kNoVertex);
  hops[source] = 0;
  std::vector<Vertex> reached{source};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Vertex vertex = reached[next];
    for (Offset arc = lists.offsets[vertex]; arc < lists.offsets[vertex + 1]; ++arc) {
      if (hops[lists.targets[arc]] != kNoVertex) continue;
      hops[lists.targets[arc]] = hops[vertex] + 1;
      reached.push_back(lists.targets[arc]);
    }
  }
  return reached;
}

/// The component that holds most vertices, if its diameter is well above a small world's.
std::vector<Vertex> long_component(const Csr& lists, Vertex count, std::uint64_t seed) {
  constexpr std::uint64_t kTries = 8;
  std::vector<Vertex> hops;
  for (std::uint64_t attempt = 0; attempt < kTries; ++attempt) {
    std::vector<Vertex> members = measure_hops(lists, random_bits(seed, attempt) % count, hops);
    if (2 * members.size() <= count) continue;
    members = measure_hops(lists, members.back(), hops);
    return hops[members.back()] >= 2 * std::log2(members.size()) ? members : std::vector<Vertex>();
  }
  return {};
}

/// For each member, its squared distances to pivots that are far apart, centred both ways.
std::vector<Row> pivot_distances(const Csr& lists, const std::vector<Vertex>& members,
                                 const Progress& progress) {
  std::vector<Row> rows(members.size());
  std::vector<Vertex> nearest(members.size(), kNoVertex);
  std::vector<Vertex> hops;
  for (std::size_t pivot = 0; pivot < kPivots; ++pivot) {
    progress.throw_if_cancelled();
    measure_hops(lists, members[std::ranges::max_element(nearest) - nearest.begin()], hops);
    double mean = 0;
    for (const Vertex member : members) mean += std::pow(hops[member], 2) / members.size();
    for (std::size_t index = 0; index < members.size(); ++index) {
      nearest[index] = std::min(nearest[index], hops[members[index]]);
      rows[index][pivot] = static_cast<float>(std::pow(hops[members[index]], 2) - mean);
    }
  }
  for (Row& row : rows) {
    const float mean = std::accumulate(row.begin(), row.end(), 0.F) / kPivots;
    for (float& value : row) value -= mean;
  }
  return rows;
}

template <class Vector>
double dot(const Vector& first, const Direction& second) {
  return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

/// The two directions in which the rows spread most, by power iteration. Each is scaled so that
/// both coordinates are in the same unit.
std::array<Direction, 2> main_directions(const std::vector<Row>& rows, std::uint64_t seed) {
  std::array<Direction, kPivots> products{};
  for (const Row& row : rows) {
    for (std::size_t first = 0; first < kPivots; ++first) {
      for (std::size_t second = 0; second < kPivots; ++second) {
        products[first][second] += static_cast<double>(row[first]) * row[second];
      }
    }
  }
  std::array<Direction, 2> directions{};
  for (Direction& direction : directions) {
    for (double& part : direction) part = random_unit(seed++, 0) - 0.5;
    double strength = 0;
    for (int round = 0; round < 100; ++round) {
      Direction next{};
      std::ranges::transform(products, next.begin(),
                             [&](const Direction& line) { return dot(line, direction); });
      strength = std::sqrt(dot(next, next)) + 1e-30;
      std::ranges::transform(next, direction.begin(), [&](double part) { return part / strength; });
    }
    for (std::size_t first = 0; first < kPivots; ++first) {
      for (std::size_t second = 0; second < kPivots; ++second) {
        products[first][second] -= strength * direction[first] * direction[second];
      }
    }
    for (double& part : direction) part /= std::pow(strength, 0.25);
  }
  return directions;
}

}  // namespace

bool unfold_start(Context& context, GraphView graph, std::uint64_t seed, Buffer<Point>& positions) {
  const Vertex count = graph.vertex_count;
  if (count < kFewestVertices || graph.arc_count > kMostMeanDegree * count) return false;
  const Csr lists{download(context, graph.offsets, std::size_t{count} + 1),
                  download(context, graph.targets, graph.arc_count),
                  {}};
  const std::vector<Vertex> members = long_component(lists, count, seed);
  if (members.empty()) return false;
  const std::vector<Row> rows = pivot_distances(lists, members, context.progress());
  const auto [across, up] = main_directions(rows, seed);

  std::vector<Point> points = download(context, positions);
  double spread_before = 0;
  double spread = 0;
  for (std::size_t index = 0; index < members.size(); ++index) {
    spread_before += std::hypot(points[members[index]].x, points[members[index]].y);
    spread += std::hypot(dot(rows[index], across), dot(rows[index], up));
  }
  // A trace of the random start parts the vertices whose distances are all the same.
  const double scale = spread_before / spread;
  const double trace = 0.2 / std::sqrt(count);
  for (std::size_t index = 0; index < members.size(); ++index) {
    Point& point = points[members[index]];
    point = {static_cast<float>(scale * dot(rows[index], across) + trace * point.x),
             static_cast<float>(scale * dot(rows[index], up) + trace * point.y)};
  }
  positions = upload(context, points);
  return true;
}

}  // namespace weft
