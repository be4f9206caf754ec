#include "engine/layout/attraction.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr Offset kArcsPerPiece = 64;

/// How much stiffer than a linear spring a short one is under LinLog.
constexpr float kLinLogStiffness = 30;

template <class Function>
Buffer<float> with_mean_of_one(Context& context, Offset count, Function value_of) {
  const auto arcs = static_cast<double>(count);
  const auto mean =
      sum<double>(context, count, [=] WEFT_DEVICE(Offset arc) { return value_of(arc) / arcs; });
  return tabulate<float>(context, count, [=] WEFT_DEVICE(Offset arc) {
    return mean > 0 ? static_cast<float>(value_of(arc) / mean) : 0;
  });
}

Buffer<float> strengths_of(Context& context, GraphView graph, double power) {
  if (graph.weights == nullptr || power == 0) return {};
  Buffer<float> linear = with_mean_of_one(context, graph.arc_count, [=] WEFT_DEVICE(Offset arc) {
    return std::max(graph.weights[arc], 0.0);
  });
  if (power == 1) return linear;
  const std::span<const float> strengths = linear;
  return with_mean_of_one(context, graph.arc_count, [=] WEFT_DEVICE(Offset arc) {
    return pow(static_cast<double>(strengths[arc]), power);
  });
}

/// Pull / length, for a spring of strength 1.
WEFT_DEVICE float linlog_stiffness(float length, float knee) {
  const float stretch = length / knee + 1e-6F;
  return kLinLogStiffness * log1pf(stretch) / stretch;
}

/// For each vertex, the sum over its arcs of strength * term_of(vertex, neighbour).
template <class Value, class Term>
Buffer<Value> sum_over_springs(Context& context, const Springs& springs, Term term_of) {
  const GraphView graph = springs.graph;
  const float* const strengths = springs.strengths.data();
  const std::span<const Offset> first_piece = springs.piece_offsets;
  const std::span<const Vertex> owner_of = springs.piece_owners;
  const auto pieces =
      tabulate<Value>(context, springs.piece_owners.size(), [=] WEFT_DEVICE(std::size_t piece) {
        const Vertex vertex = owner_of[piece];
        const Offset begin = graph.begin(vertex) + (piece - first_piece[vertex]) * kArcsPerPiece;
        const Offset end = std::min(begin + kArcsPerPiece, graph.end(vertex));
        Value total{};
        for (Offset arc = begin; arc < end; ++arc) {
          const Value term = term_of(vertex, graph.targets[arc]);
          const float strength = strengths != nullptr ? strengths[arc] : 1;
          total = total + strength * term;
        }
        return total;
      });
  const std::span<const Value> piece_totals = pieces;
  return tabulate<Value>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    Value total{};
    for (Offset piece = first_piece[vertex]; piece < first_piece[vertex + 1]; ++piece) {
      total = total + piece_totals[piece];
    }
    return total;
  });
}

}  // namespace

Springs make_springs(Context& context, GraphView graph, double weight_influence) {
  Springs springs;
  springs.graph = graph;
  springs.strengths = strengths_of(context, graph, weight_influence);
  springs.piece_offsets =
      offsets_from_sizes<Offset>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
        return divide_up<Offset>(graph.degree(vertex), kArcsPerPiece);
      });
  springs.piece_owners = Buffer<Vertex>(context, read_last(context, springs.piece_offsets));
  const std::span<Vertex> owner_of = springs.piece_owners;
  for_each_in_segments(context, springs.piece_offsets.data(), graph.vertex_count,
                       springs.piece_owners.size(),
                       [=] WEFT_DEVICE(Vertex vertex, Offset piece) { owner_of[piece] = vertex; });

  springs.stiffness =
      sum_over_springs<float>(context, springs, [] WEFT_DEVICE(Vertex, Vertex) { return 1.F; });
  return springs;
}

template <class Vector>
Buffer<Vector> attract(Context& context, Springs& springs, const Buffer<Vector>& positions) {
  const std::span<const Vector> points = positions;
  const float knee = springs.knee;
  if (knee == 0) {
    return sum_over_springs<Vector>(context, springs, [=] WEFT_DEVICE(Vertex vertex, Vertex other) {
      return points[other] - points[vertex];
    });
  }
  springs.stiffness =
      sum_over_springs<float>(context, springs, [=] WEFT_DEVICE(Vertex vertex, Vertex other) {
        return linlog_stiffness(norm(points[other] - points[vertex]), knee);
      });
  return sum_over_springs<Vector>(context, springs, [=] WEFT_DEVICE(Vertex vertex, Vertex other) {
    const Vector along = points[other] - points[vertex];
    return linlog_stiffness(norm(along), knee) * along;
  });
}

template Buffer<Point> attract(Context&, Springs&, const Buffer<Point>&);
template Buffer<Point3> attract(Context&, Springs&, const Buffer<Point3>&);

}  // namespace weft::WEFT_BACKEND
