// Under linear springs, the few long edges of a vertex pull it out of its group, and many groups
// blur into one disc. So by default a spring's pull levels off at a knee. Below the knee it grows
// with the cube of the length, which gives a small graph edges of even length.
//
// The numbers here come from a search over the graphs in docs/layout.md, and planted ones of up to
// a million vertices, for the scores there and for groups that fill their share of the picture.

#include "engine/layout/forces.h"

#include <algorithm>

#include "engine/traversal/components.h"

namespace weft::WEFT_BACKEND {
namespace {

// These two are shares of the natural radius.
constexpr float kLinLogKnee = 0.01F;
/// Above every edge of a graph of a few hundred vertices, and about a group's width in a large one.
float levelling_knee(float vertices) { return 400 / vertices + 0.7F / std::pow(vertices, 0.3F); }

/// The radius within which gravity holds the picture, in knees. Less blurs a large sparse graph,
/// and more shrinks the groups of a dense one to dots.
float knees_across(float vertices, float mean_mass) {
  return std::clamp(2.5F * std::sqrt(vertices / mean_mass), 20.F, 60.F);
}

Buffer<float> masses_of(Context& context, GraphView graph) {
  return tabulate<float>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return static_cast<float>(graph.degree(vertex)) + 1;
  });
}

Buffer<float> masses_of_largest(Context& context, GraphView graph, const Buffer<float>& masses) {
  const Partition components = connected_components(context, graph, nullptr);
  const std::span<const Vertex> component_of = components.part_of;
  auto sizes = zeros<Vertex>(context, components.part_count);
  add_to_bins(
      context, graph.vertex_count, sizes,
      [=] WEFT_DEVICE(Vertex vertex) { return component_of[vertex]; },
      [] WEFT_DEVICE(Vertex) { return Vertex{1}; });
  const std::span<const Vertex> size_of = sizes;
  const auto largest = static_cast<Vertex>(
      maximum(context, sizes.size(), std::uint64_t{0},
              [=] WEFT_DEVICE(Vertex part) { return std::uint64_t{size_of[part]} << 32 | part; }));
  const std::span<const float> mass_of = masses;
  return tabulate<float>(context, masses.size(), [=] WEFT_DEVICE(Vertex vertex) {
    return component_of[vertex] == largest ? mass_of[vertex] : 0;
  });
}

}  // namespace

template <class Vector>
Simulation<Vector> simulate(Context& context, GraphView graph, const LayoutPlan& plan) {
  Springs springs =
      make_springs(context, graph, arc_strengths(context, graph, plan.weight_influence));
  Buffer<float> masses = masses_of(context, graph);
  const float radius = natural_radius(graph);
  Gravity gravity{kGravity};
  if (plan.linlog) {
    springs.law = {SpringLaw::kLinLog, kLinLogKnee * radius};
  } else if (!plan.forceatlas2 && graph.vertex_count != 0) {
    const auto vertices = static_cast<float>(graph.vertex_count);
    const float knee = levelling_knee(vertices);
    const float reach =
        knee * knees_across(vertices, 1 + static_cast<float>(graph.arc_count) / vertices);
    springs.law = {SpringLaw::kLevelling, knee * radius, radius};
    gravity = {1 / (reach * reach), masses_of_largest(context, graph, masses)};
  }
  gravity.strength *= static_cast<float>(plan.gravity);
  return {context, std::move(springs), std::move(masses), std::move(gravity)};
}

template Simulation<Point> simulate(Context&, GraphView, const LayoutPlan&);
template Simulation<Point3> simulate(Context&, GraphView, const LayoutPlan&);

}  // namespace weft::WEFT_BACKEND
