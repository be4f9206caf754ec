#include "engine/layout/attraction.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr Offset kArcsPerPiece = 64;

/// How much stiffer than a linear spring a short one is under LinLog.
constexpr float kLinLogStiffness = 30;
/// Of a levelling spring. It keeps a mesh in order, whose edges are far below the knee.
constexpr float kLinearShare = 0.05F;

template <class Function>
Buffer<float> with_mean_of_one(Context& context, Offset count, Function value_of) {
  const auto arcs = static_cast<double>(count);
  const auto mean =
      sum<double>(context, count, [=] WEFT_DEVICE(Offset arc) { return value_of(arc) / arcs; });
  return tabulate<float>(context, count, [=] WEFT_DEVICE(Offset arc) {
    return mean > 0 ? static_cast<float>(value_of(arc) / mean) : 0;
  });
}

/// Pull / length, for a spring of strength 1.
WEFT_DEVICE float stiffness_at(SpringLaw law, float length) {
  const float stretch = length / law.knee + 1e-6F;
  if (law.kind == SpringLaw::kLinLog) return kLinLogStiffness * log1pf(stretch) / stretch;
  const float softened = 1 + stretch * stretch;
  return law.most_pull / law.knee * (stretch * stretch + kLinearShare) /
         (softened * sqrtf(softened));
}

/// A pull, and its stiffness.
template <class Vector>
struct Tension {
  Vector pull;
  float stiffness;

  WEFT_DEVICE Tension operator+(Tension other) const {
    return {pull + other.pull, stiffness + other.stiffness};
  }
  WEFT_DEVICE friend Tension operator*(float factor, Tension one) {
    return {factor * one.pull, factor * one.stiffness};
  }
};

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

Buffer<float> arc_strengths(Context& context, GraphView graph, double power) {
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

Springs make_springs(Context& context, GraphView graph, Buffer<float> strengths) {
  Springs springs;
  springs.graph = graph;
  springs.strengths = std::move(strengths);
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
  const SpringLaw law = springs.law;
  if (law.kind == SpringLaw::kLinear) {
    return sum_over_springs<Vector>(context, springs, [=] WEFT_DEVICE(Vertex vertex, Vertex other) {
      return points[other] - points[vertex];
    });
  }
  const auto tensions = sum_over_springs<Tension<Vector>>(
      context, springs, [=] WEFT_DEVICE(Vertex vertex, Vertex other) {
        const Vector along = points[other] - points[vertex];
        const float stiffness = stiffness_at(law, norm(along));
        return Tension<Vector>{stiffness * along, stiffness};
      });
  const std::span<const Tension<Vector>> tension_of = tensions;
  const std::span<float> stiffness_of = springs.stiffness;
  return tabulate<Vector>(context, positions.size(), [=] WEFT_DEVICE(Vertex vertex) {
    stiffness_of[vertex] = tension_of[vertex].stiffness;
    return tension_of[vertex].pull;
  });
}

template Buffer<Point> attract(Context&, Springs&, const Buffer<Point>&);
template Buffer<Point3> attract(Context&, Springs&, const Buffer<Point3>&);

}  // namespace weft::WEFT_BACKEND
