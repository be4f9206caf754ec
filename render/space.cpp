#include "render/space.h"

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {
namespace {

WEFT_DEVICE float within_unit(float share) { return fminf(fmaxf(share, 0), 1); }

}  // namespace

Ball measure_ball(Context& context, Space space) {
  const auto count = static_cast<float>(space.count);
  const Point3 centre = reduce(
      context, space.count, Point3{0, 0, 0},
      [=] WEFT_DEVICE(std::size_t vertex) { return space[vertex] / count; },
      [] WEFT_DEVICE(Point3 a, Point3 b) { return a + b; });
  // The greatest square of a distance, and their mean.
  const Point squares = reduce(
      context, space.count, Point{0, 0},
      [=] WEFT_DEVICE(std::size_t vertex) {
        const float square = dot(space[vertex] - centre, space[vertex] - centre);
        return Point{square, square / count};
      },
      [] WEFT_DEVICE(Point a, Point b) { return Point{fmaxf(a.x, b.x), a.y + b.y}; });
  return squares.y > 0 ? Ball{centre, std::sqrt(squares.x), std::sqrt(squares.y)} : Ball{centre};
}

Buffer<Point> project_space(Context& context, Space space, const Eye& eye) {
  return tabulate<Point>(context, space.count, [=] WEFT_DEVICE(std::size_t vertex) {
    return eye.project(space[vertex]);
  });
}

Buffer<Look> shade_by_depth(Context& context, Space space, const Eye& eye, const Look* looks,
                            Rgba background) {
  constexpr float kThickestFog = 0.66F;
  return tabulate<Look>(context, space.count, [=] WEFT_DEVICE(std::size_t vertex) {
    const float near = eye.nearness(space[vertex]);
    const float fog = kThickestFog * within_unit(0.35F - 0.6F * near / eye.ball().spread);
    Rgba colour = blend(looks[vertex].colour, background, fog);
    colour.alpha = looks[vertex].colour.alpha;
    return Look{colour, looks[vertex].size * eye.magnification(near)};
  });
}

Buffer<Look> hide_far_side(Context& context, Space space, const Eye& eye, const Look* looks,
                           float floor) {
  return tabulate<Look>(context, space.count, [=] WEFT_DEVICE(std::size_t vertex) {
    const bool is_seen = space[vertex].y > floor && eye.nearness(space[vertex]) >= eye.horizon();
    return Look{looks[vertex].colour, is_seen ? looks[vertex].size : 0};
  });
}

Buffer<Vertex> depth_order(Context& context, Space space, const Eye& eye, const Look* looks) {
  constexpr int kKeyBits = 16;
  constexpr std::uint32_t kInFront = 1U << (kKeyBits - 1);
  auto keys = tabulate<std::uint32_t>(context, space.count, [=] WEFT_DEVICE(std::size_t vertex) {
    const float share = within_unit(0.5F + 0.5F * eye.nearness(space[vertex]) / eye.ball().radius);
    return (looks[vertex].colour.opaque() ? std::uint32_t{kInFront} : 0U) |
           static_cast<std::uint32_t>(share * (kInFront - 1));
  });
  Buffer<Vertex> order = sequence<Vertex>(context, space.count);
  sort_pairs(context, keys, order, kKeyBits);
  return order;
}

}  // namespace weft::WEFT_BACKEND
