#include "render/geometry_kernels.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "render/gather.h"

namespace weft::WEFT_BACKEND {
namespace {

WEFT_DEVICE Offset first_arc_upward(const GraphView& graph, Vertex vertex) {
  return first_above(graph.targets, graph.begin(vertex), graph.end(vertex), vertex);
}

struct Hit {
  float gap;  ///< From the pointer to the vertex's rim, or 0 inside it.
  Vertex depth;
};

}  // namespace

Buffer<Edge> shuffled_edges(Context& context, GraphView graph, bool directed, Shuffle shuffle) {
  Buffer<Edge> list(context, shuffle.count);
  if (list.empty()) return list;
  const Buffer<Offset> offsets =
      offsets_from_sizes<Offset>(context, graph.vertex_count, [=] WEFT_DEVICE(std::size_t index) {
        const auto vertex = static_cast<Vertex>(index);
        return graph.end(vertex) -
               (directed ? graph.begin(vertex) : first_arc_upward(graph, vertex));
      });

  const std::span<const Offset> starts = offsets;
  const std::span<Edge> edges = list;
  for_each_team(context, graph.vertex_count, [=] WEFT_DEVICE(Team team, std::size_t index) {
    const auto vertex = static_cast<Vertex>(index);
    const Offset owned = starts[vertex + 1] - starts[vertex];
    const Vertex* const targets = graph.targets + graph.end(vertex) - owned;
    for (Offset edge = team.lane(); edge < owned; edge += Team::kSize) {
      edges[shuffle.place_of(starts[vertex] + edge)] = {vertex, targets[edge]};
    }
  });
  return list;
}

Buffer<Point> positions_of(Context& context, const Buffer<Point>& positions,
                           const Buffer<Vertex>& vertices) {
  const std::span<const Point> points = positions;
  const std::span<const Vertex> listed = vertices;
  return tabulate<Point>(context, vertices.size(),
                         [=] WEFT_DEVICE(std::size_t index) { return points[listed[index]]; });
}

Bounds measure_bounds(Context& context, const Buffer<Point>& positions) {
  if (positions.empty()) return {};
  constexpr float kFar = std::numeric_limits<float>::max();
  const std::span<const Point> points = positions;
  return reduce(
      context, positions.size(), Bounds{{kFar, kFar}, {-kFar, -kFar}},
      [=] WEFT_DEVICE(std::size_t vertex) { return Bounds{points[vertex], points[vertex]}; },
      [] WEFT_DEVICE(Bounds a, Bounds b) {
        return Bounds{{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
                      {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
      });
}

Vertex pick_vertex(Context& context, VertexArrays arrays, Slice<Vertex> stack,
                   const Projection& projection, Point pixel, float reach) {
  const Hit best = reduce(
      context, stack.count, Hit{reach, kNoVertex},
      [=] WEFT_DEVICE(std::size_t depth) {
        const Mark mark = arrays.mark(stack.first[depth], projection);
        const float dx = mark.at.x - pixel.x;
        const float dy = mark.at.y - pixel.y;
        return Hit{
            mark.radius > 0 ? std::max(sqrtf(dx * dx + dy * dy) - mark.radius, 0.0F) : HUGE_VALF,
            static_cast<Vertex>(depth)};
      },
      [] WEFT_DEVICE(Hit a, Hit b) {
        return b.gap < a.gap || (b.gap == a.gap && b.depth > a.depth) ? b : a;
      });
  return best.depth == kNoVertex ? kNoVertex : read_value(context, stack.first + best.depth);
}

Buffer<Vertex> vertices_under(Context& context, const Buffer<Point>& positions,
                              const Projection& projection, const std::uint8_t* mask) {
  const std::span<const Point> points = positions;
  return gather_candidates(context, positions.size(), [=] WEFT_DEVICE(std::size_t vertex) {
    const Point at = projection(points[vertex]);
    if (!projection.shows(at)) return Vertex{kNoVertex};
    const auto row = static_cast<std::size_t>(at.y);
    const bool covered = mask[row * projection.width + static_cast<std::size_t>(at.x)] != 0;
    return covered ? static_cast<Vertex>(vertex) : Vertex{kNoVertex};
  });
}

Buffer<Vertex> vertices_in_view(Context& context, VertexArrays arrays, Slice<Vertex> order,
                                const Projection& projection) {
  return gather_candidates(context, order.count, [=] WEFT_DEVICE(std::size_t rank) {
    const Mark mark = arrays.mark(order.first[rank], projection);
    return mark.colour.opaque() && mark.radius > 0 && projection.shows(mark.at) ? order.first[rank]
                                                                                : Vertex{kNoVertex};
  });
}

void write_vertex_marks(Context& context, VertexArrays arrays, Slice<Vertex> vertices,
                        const Projection& projection, Mark* marks) {
  for_each(context, vertices.count, [=] WEFT_DEVICE(std::size_t index) {
    marks[index] = arrays.mark(vertices.first[index], projection);
  });
}

}  // namespace weft::WEFT_BACKEND
