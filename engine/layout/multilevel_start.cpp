// Forces move one vertex at a time, so they cannot gather a group that starts all over the picture.
// Here they first act on Louvain's communities, each as one body with the mass and the springs of
// its members. The bodies then break up level by level, and the forces act again (Walshaw 2003).

#include "engine/layout/multilevel_start.h"

#include <cmath>

#include "engine/community/communities.h"
#include "engine/community/search.h"
#include "engine/core/hash.h"

namespace weft::WEFT_BACKEND {
namespace {

/// A level may take as long as so many iterations of the whole graph.
constexpr Offset kBudget = 10;
constexpr Offset kMostIterations = 100;
/// How far the parts of a group start from its centre, as a share of its own natural radius.
constexpr float kScatter = 0.3F;

/// The strengths as weights, which Louvain takes as doubles.
Buffer<double> as_weights(Context& context, const Buffer<float>& strengths) {
  const std::span<const float> strength_of = strengths;
  return tabulate<double>(context, strengths.size(),
                          [=] WEFT_DEVICE(Offset arc) { return strength_of[arc]; });
}

/// A level's lists are in no fixed order, and sums of floats over them would not repeat.
Buffer<float> sort_lists(Context& context, LevelGraph& level, float unit) {
  const GraphView shape = level.shape;
  Buffer<std::uint64_t> keys(context, shape.arc_count);
  const std::span<std::uint64_t> key_of = keys;
  const int bits = bits_for(shape.vertex_count);
  for_each_in_segments(context, shape.offsets, shape.vertex_count, shape.arc_count,
                       [=] WEFT_DEVICE(Vertex vertex, Offset arc) {
                         key_of[arc] = std::uint64_t{vertex} << bits | shape.targets[arc];
                       });
  sort_pairs(context, keys, level.arcs.weights, 2 * bits);
  const std::span<const std::uint64_t> sorted = keys;
  const std::span<const Weight> weights = level.arcs.weights;
  const std::span<Vertex> targets = level.arcs.targets;
  return tabulate<float>(context, shape.arc_count, [=] WEFT_DEVICE(Offset arc) {
    targets[arc] = static_cast<Vertex>(sorted[arc] & ((std::uint64_t{1} << bits) - 1));
    return unit * static_cast<float>(weights[arc]);
  });
}

/// In sixteenths, because whole numbers add up alike in any order.
Buffer<float> group_masses(Context& context, const Buffer<float>& masses, const Partition& groups) {
  const std::span<const float> mass_of = masses;
  const std::span<const Vertex> group_of = groups.part_of;
  auto totals = zeros<std::uint64_t>(context, groups.part_count);
  add_to_bins(
      context, masses.size(), totals, [=] WEFT_DEVICE(Vertex vertex) { return group_of[vertex]; },
      [=] WEFT_DEVICE(Vertex vertex) { return static_cast<std::uint64_t>(16 * mass_of[vertex]); });
  const std::span<const std::uint64_t> total_of = totals;
  return tabulate<float>(context, totals.size(), [=] WEFT_DEVICE(Vertex group) {
    return static_cast<float>(total_of[group]) / 16;
  });
}

WEFT_DEVICE void draw_in_ball(std::uint64_t seed, std::uint64_t index, Point& at) {
  const float angle = 6.2831853F * random_unit(seed, 3 * index);
  at = std::sqrt(random_unit(seed, 3 * index + 1)) * Point{std::cos(angle), std::sin(angle)};
}

WEFT_DEVICE void draw_in_ball(std::uint64_t seed, std::uint64_t index, Point3& at) {
  Point flat{};
  draw_in_ball(seed, index, flat);
  at = {flat.x, flat.y,
        (2 * random_unit(seed, 3 * index + 2) - 1) * std::sqrt(fmaxf(1 - dot(flat, flat), 0))};
}

template <class Vector>
struct Bodies {
  Buffer<Vector> positions;
  Buffer<float> masses;
};

/// Scatters the parts around their parents, each of which has a share of the area by its mass.
template <class Vector>
Buffer<Vector> break_up(Context& context, const Bodies<Vector>& parents,
                        const Buffer<Vertex>& parent_of_part, float unit_radius,
                        std::uint64_t seed) {
  const std::span<const Vector> centres = parents.positions;
  const std::span<const float> mass_of = parents.masses;
  const std::span<const Vertex> parent_of = parent_of_part;
  return tabulate<Vector>(context, parent_of_part.size(), [=] WEFT_DEVICE(Vertex part) {
    Vector offset{};
    draw_in_ball(seed, part, offset);
    return centres[parent_of[part]] + unit_radius * std::sqrt(mass_of[parent_of[part]]) * offset;
  });
}

template <class Vector>
Buffer<Vector> unfold_levels(Context& context, const Simulation<Vector>& finest,
                             std::uint64_t seed) {
  const Buffer<double> weights = as_weights(context, finest.springs.strengths);
  GraphView graph = finest.springs.graph;
  graph.weights = weights.data();
  const double done = context.progress().fraction();
  const std::vector<CommunityLevel> levels =
      find_communities(context, graph, {.seed = seed, .span = {done, done}}).levels;
  const LevelGraph first = first_level(context, graph, {});
  if (first.total_strength == 0) return {};
  const float unit_strength =
      static_cast<float>(graph.arc_count) / static_cast<float>(first.total_strength);
  const float unit_radius = kScatter * std::sqrt(kRepulsion);

  // At the top, the whole graph is one body.
  const Partition whole{zeros<Vertex>(context, graph.vertex_count), 1};
  const Partition* above = &whole;
  Bodies<Vector> bodies{zeros<Vector>(context, 1), group_masses(context, finest.masses, whole)};
  for (std::size_t depth = levels.size(); depth-- > 0;) {
    const Partition& groups = levels[depth].partition;
    LevelGraph level = coarsen(context, first, groups);
    const Offset iterations =
        std::min(kBudget * size_of(graph) / size_of(level.shape), kMostIterations);
    Springs springs = make_springs(context, level.shape, sort_lists(context, level, unit_strength));
    springs.law = finest.springs.law;
    Simulation<Vector> simulation(
        context, std::move(springs), group_masses(context, finest.masses, groups),
        {finest.gravity.strength, group_masses(context, finest.gravity.largest, groups)});
    simulation.place(break_up(context, bodies, labels_of_groups(context, groups, above->part_of),
                              above == &whole ? 4 * unit_radius : unit_radius,
                              mix(seed) + depth + 1));
    for (Offset iteration = 0; iteration < iterations; ++iteration) simulation.step();
    context.synchronize();
    bodies = {std::move(simulation.positions), std::move(simulation.masses)};
    above = &groups;
  }
  return break_up(context, bodies, above->part_of, unit_radius, mix(seed));
}

}  // namespace

template <class Vector>
Buffer<Vector> multilevel_start(Context& context, const Simulation<Vector>& finest,
                                std::uint64_t seed) {
  try {
    return unfold_levels(context, finest, seed);
  } catch (const ResourceError&) {
    context.synchronize();  // throws again if the device failed
    return {};
  }
}

template Buffer<Point> multilevel_start(Context&, const Simulation<Point>&, std::uint64_t);
template Buffer<Point3> multilevel_start(Context&, const Simulation<Point3>&, std::uint64_t);

}  // namespace weft::WEFT_BACKEND
