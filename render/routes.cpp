#include "render/routes.h"

#include "engine/exec/portable.h"
#include "engine/layout/globe.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr unsigned kHalf = kMostPieces / 2;

/// The ends of an edge's pieces, in pixels.
struct Route {
  Point knots[kMostPieces + 1];
  std::uint32_t hidden = 0;  ///< A bit for each knot behind the globe.
  Point jump{0, 0};  ///< From where it leaves a map, at the middle knot, to where it returns.
};

WEFT_DEVICE float share_at(unsigned knot) { return static_cast<float>(knot) / kMostPieces; }

/// On the shorter arc between two points of the unit sphere.
WEFT_DEVICE Point3 along_arc(Point3 from, Point3 to, float share) {
  const float angle = 2 * asinf(fminf(norm(to - from) / 2, 0.9999F));
  if (angle < 1e-3F) return from + share * (to - from);
  const Point3 point = sinf((1 - share) * angle) * from + sinf(share * angle) * to;
  return point / fmaxf(norm(point), 1e-6F);
}

/// The longitudes run on from that of the start, without wrapping.
WEFT_DEVICE void trace_on_map(Point start, Point3 to, unsigned pieces, const Projection& projection,
                              Point* knots) {
  const Point3 from = on_sphere(0, latitude_at(start.y));
  for (unsigned knot = 0; knot <= pieces; ++knot) {
    const Point3 at = along_arc(from, to, static_cast<float>(knot) / static_cast<float>(pieces));
    knots[knot] = projection({start.x + atan2f(at.x, at.z) / kRadiansPerDegree,
                              mercator(asinf(fminf(fmaxf(at.y, -1), 1)) / kRadiansPerDegree)});
  }
}

WEFT_DEVICE void route_on_map(Point from, Point to, float centre, const Projection& projection,
                              Route& route) {
  const Point3 target = on_sphere(to.x - from.x, latitude_at(to.y));
  if (fabsf(to.x - from.x) <= 180)
    return trace_on_map(from, target, kMostPieces, projection, route.knots);
  const float way = from.x > to.x ? 1 : -1;
  const float border = centre + 180 * way;
  // The chord between the ends cuts the plane of the border's meridian below the crossing.
  const Point3 source = on_sphere(0, latitude_at(from.y));
  const Point3 normal = on_sphere(border - from.x + 90, 0);
  const float before = fabsf(dot(normal, source));
  Point3 crossing =
      source + before / (before + fabsf(dot(normal, target)) + 1e-9F) * (target - source);
  crossing = crossing / fmaxf(norm(crossing), 1e-6F);
  const Point back{border - 360 * way,
                   mercator(asinf(fminf(fmaxf(crossing.y, -1), 1)) / kRadiansPerDegree)};
  trace_on_map(back, on_sphere(to.x - back.x, latitude_at(to.y)), kHalf, projection,
               route.knots + kHalf);
  trace_on_map(from, crossing, kHalf, projection, route.knots);
  route.jump = projection(back) - route.knots[kHalf];
}

WEFT_DEVICE void route_on_globe(const Routing& routing, Edge edge, const Projection& projection,
                                Route& route) {
  const Point3 from = routing.globe[edge.from] / kGlobeRadius;
  const Point3 to = routing.globe[edge.to] / kGlobeRadius;
  for (unsigned knot = 0; knot <= kMostPieces; ++knot) {
    const Point3 at = kGlobeRadius * along_arc(from, to, share_at(knot));
    route.knots[knot] = projection(routing.eye.project(at));
    if (routing.eye.nearness(at) < routing.eye.horizon()) route.hidden |= 1U << knot;
  }
}

WEFT_DEVICE Route route_of(const Routing& routing, const Point* positions, Edge edge, float bow,
                           const Projection& projection) {
  const Point from = positions[edge.from];
  const Point to = positions[edge.to];
  Route route{};
  if (routing.kind == Routing::kGreatCircles && routing.globe.count != 0) {
    route_on_globe(routing, edge, projection, route);
  } else if (routing.kind == Routing::kGreatCircles) {
    route_on_map(from, to, routing.map.centre, projection, route);
  } else {
    for (unsigned knot = 0; knot <= kMostPieces; ++knot)
      route.knots[knot] = from + share_at(knot) * (to - from);
    for (unsigned round = 0; routing.kind == Routing::kBundled && round < kBundlingRounds; ++round)
      routing.bundles.draw_together(round, route.knots);
    for (Point& knot : route.knots) knot = projection(knot);
  }
  // It bows to its left, so the arcs each way between two vertices part.
  const Point along = route.knots[kMostPieces] - route.knots[0];
  const float length = fmaxf(norm(along), 1);
  const float out = (routing.kind == Routing::kCurved ? 0.12F : 0) +
                    fmaxf(fminf(bow * projection.pixel_ratio / length, 0.5F), -0.5F);
  for (unsigned knot = 1; knot < kMostPieces; ++knot) {
    route.knots[knot] = route.knots[knot] +
                        4 * out * share_at(knot) * (1 - share_at(knot)) * Point{along.y, -along.x};
  }
  return route;
}

WEFT_DEVICE void write_pieces(const Route& route, EdgeMarks ends, float pixel_ratio, Mark* marks) {
  // The last piece has room for an arrow's head beyond the target's rim.
  unsigned last = kMostPieces - 1;
  const unsigned earliest = route.jump.x != 0 ? kHalf + 1 : kHalf / 2;
  while (last > earliest &&
         norm(route.knots[last] - ends.to.at) < ends.to.radius + 20 * pixel_ratio)
    --last;
  for (unsigned piece = 0; piece < kMostPieces; ++piece) {
    const unsigned end = piece == last ? kMostPieces : piece + 1;
    const Point start = route.knots[piece] + (piece == kHalf ? route.jump : Point{0, 0});
    const bool is_seen = piece <= last && (route.hidden & (1U << piece | 1U << end)) == 0;
    *marks++ = {start, ends.from.radius, blend(ends.from.colour, ends.to.colour, share_at(piece))};
    *marks++ = {is_seen ? route.knots[end] : start, piece == last ? ends.to.radius : -1,
                blend(ends.from.colour, ends.to.colour, share_at(end))};
  }
}

WEFT_DEVICE bool has_place(const Routing& routing, const Point* positions, Vertex vertex) {
  return !routing.is_on_map ||
         (routing.globe.count != 0 ? routing.globe.plane : positions)[vertex].y > routing.map.floor;
}

struct Nearest {
  float distance;
  Vertex piece;
};

struct Spread {
  float length;
  Point sum;
  Point squares;
};

}  // namespace

void write_edge_marks(Context& context, VertexArrays arrays, Slice<Edge> edges, const Look* looks,
                      const Routing& routing, const Projection& projection, Mark* marks) {
  for_each(context, edges.count, [=] WEFT_DEVICE(std::size_t index) {
    const Edge edge = edges.first[index];
    EdgeMarks ends = arrays.ends(edge, looks, index, projection);
    ends.from.radius = looks != nullptr ? looks[index].size : 1;
    if (!ends.from.colour.opaque()) ends.to.colour = ends.from.colour;
    if (!ends.to.colour.opaque()) ends.from.colour = ends.to.colour;
    Mark* const own = marks + 2 * index * routing.pieces();
    if (!has_place(routing, arrays.positions, edge.from) ||
        !has_place(routing, arrays.positions, edge.to)) {
      for (unsigned mark = 0; mark < 2 * routing.pieces(); ++mark) own[mark] = ends.from;
    } else if (routing.pieces() == 1) {
      own[0] = ends.from;
      own[1] = ends.to;
    } else {
      const float bow = routing.bows != nullptr ? routing.bows[index] : 0;
      write_pieces(route_of(routing, arrays.positions, edge, bow, projection), ends,
                   projection.pixel_ratio, own);
    }
  });
}

Vertex pick_piece(Context& context, const Buffer<Mark>& marks, Point pixel, float reach) {
  const std::span<const Mark> ends = marks;
  return reduce(
             context, marks.size() / 2, Nearest{reach, kNoVertex},
             [=] WEFT_DEVICE(Vertex piece) {
               const Point from = ends[2 * std::size_t{piece}].at;
               const Point along = ends[2 * std::size_t{piece} + 1].at - from;
               if (dot(along, along) == 0) return Nearest{HUGE_VALF, piece};
               const float share = fminf(fmaxf(dot(pixel - from, along) / dot(along, along), 0), 1);
               return Nearest{norm(from + share * along - pixel), piece};
             },
             [] WEFT_DEVICE(Nearest a, Nearest b) { return b.distance < a.distance ? b : a; })
      .piece;
}

float length_per_area(Context& context, const Point* positions, Slice<Edge> edges) {
  const Spread total = reduce(
      context, edges.count, Spread{},
      [=] WEFT_DEVICE(std::size_t index) {
        const Point origin = positions[edges.first[0].from];
        const Point a = positions[edges.first[index].from] - origin;
        const Point b = positions[edges.first[index].to] - origin;
        return Spread{norm(b - a), a + b, {a.x * a.x + b.x * b.x, a.y * a.y + b.y * b.y}};
      },
      [] WEFT_DEVICE(Spread a, Spread b) {
        return Spread{a.length + b.length, a.sum + b.sum, a.squares + b.squares};
      });
  const auto count = static_cast<float>(2 * edges.count);
  const Point mean = total.sum / count;
  const float across = total.squares.x / count - mean.x * mean.x;
  const float up = total.squares.y / count - mean.y * mean.y;
  // Even a row of vertices has some width.
  const float area = 12 * std::max(std::sqrt(std::max(across * up, 0.F)), (across + up) / 10);
  return area > 0 ? total.length / area : 0;
}

}  // namespace weft::WEFT_BACKEND
