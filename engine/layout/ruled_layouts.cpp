#include "engine/layout/ruled_layouts.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/community/communities.h"
#include "engine/graph/graph_columns.h"
#include "engine/graph/sides.h"
#include "engine/layout/force_layout.h"
#include "engine/layout/overlap.h"

namespace weft {
namespace {

/// A disc of n vertices has the radius kSpacing * sqrt(n), about as under the forces.
constexpr float kSpacing = 30;

Point on_circle(float radius, double turns) {
  const double angle = 2 * std::numbers::pi * turns;
  return radius * Point{static_cast<float>(std::sin(angle)), static_cast<float>(std::cos(angle))};
}

std::vector<Vertex> find_groups(Context& context, const ResidentGraph& graph,
                                const LayoutPlan& plan, const std::vector<Column>& computed) {
  if (!plan.group_column.empty()) {
    const Column labels = vertex_labels(graph.host(), computed, plan.group_column);
    return {labels.cells().codes.begin(), labels.cells().codes.end()};
  }
  if (plan.method == LayoutMethod::kCircle) return std::vector<Vertex>(graph.vertex_count());
  GraphView lists = graph.undirected();
  if (std::ranges::any_of(graph.host().undirected.weights,
                          [](double weight) { return weight < 0; })) {
    lists.weights = nullptr;  // modularity cannot take them
  }
  return download(
      context,
      find_communities(context, lists, {.seed = plan.seed}).levels.back().partition.part_of);
}

/// It keeps neighbours near each other, and follows a path or a ring exactly.
std::vector<Vertex> depth_first_order(GraphView graph) {
  std::vector<Vertex> order;
  std::vector<bool> seen(graph.vertex_count);
  std::vector<std::pair<Vertex, Offset>> trail;
  const auto visit = [&](Vertex vertex) {
    if (seen[vertex]) return;
    seen[vertex] = true;
    order.push_back(vertex);
    trail.emplace_back(vertex, graph.begin(vertex));
  };
  for (Vertex root = 0; root < graph.vertex_count; ++root) {
    for (visit(root); !trail.empty();) {
      auto& [vertex, arc] = trail.back();
      if (arc == graph.end(vertex)) {
        trail.pop_back();
      } else {
        visit(graph.targets[arc++]);
      }
    }
  }
  return order;
}

std::vector<Point> around_a_circle(GraphView graph, const std::vector<Vertex>& group_of) {
  std::vector<Vertex> order = depth_first_order(graph);
  std::ranges::stable_sort(order, {}, [&](Vertex vertex) { return group_of[vertex]; });
  const auto count = static_cast<float>(order.size());
  std::vector<Point> positions(order.size());
  for (std::size_t place = 0; place < order.size(); ++place) {
    positions[order[place]] =
        on_circle(kSpacing * std::sqrt(count), static_cast<double>(place) / count);
  }
  return positions;
}

/// Where a short run of the forces puts each group, scaled so that the discs just crowd.
std::vector<Point> group_centres(Context& context, GraphView graph, const LayoutPlan& plan,
                                 const std::vector<Vertex>& group_of,
                                 const std::vector<Vertex>& sizes) {
  constexpr std::uint64_t kIterations = 100;
  const auto layout = create_layout(context, graph, Arrangement{plan});
  while (layout->iterations() < kIterations) {
    layout->step();
    context.synchronize();
    context.progress().begin_phase("Placing the groups", 0, 1);
    context.progress().advance(static_cast<double>(layout->iterations()) / kIterations);
  }
  const std::vector<Point> positions = download(context, layout->positions());
  std::vector<Point> centres(sizes.size(), Point{0, 0});
  for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
    Point& centre = centres[group_of[vertex]];
    centre = centre + positions[vertex] / static_cast<float>(sizes[group_of[vertex]]);
  }
  double squares = 1;
  for (std::size_t group = 0; group < sizes.size(); ++group) {
    squares += static_cast<double>(sizes[group]) * dot(centres[group], centres[group]);
  }
  const auto scale = static_cast<float>(0.9 * kSpacing * graph.vertex_count / std::sqrt(squares));
  for (Point& centre : centres) centre = scale * centre;
  return centres;
}

/// Each disc is a sunflower's spiral (Vogel 1979), with the highest degrees in the middle.
std::vector<Point> in_discs(Context& context, const ResidentGraph& graph, const LayoutPlan& plan,
                            const std::vector<Vertex>& group_of) {
  std::vector<Vertex> sizes(std::size_t{std::ranges::max(group_of)} + 1);
  for (const Vertex group : group_of) ++sizes[group];
  std::vector<Point> centres = group_centres(context, graph.undirected(), plan, group_of, sizes);
  std::vector<float> radii(sizes.size());
  std::ranges::transform(sizes, radii.begin(), [](Vertex size) {
    return kSpacing * (1.25F * std::sqrt(static_cast<float>(size)) + 0.5F);
  });
  separate_discs(centres, radii, {}, context.progress());

  const GraphView lists = graph.host().undirected.view();
  std::vector<Vertex> order(group_of.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](Vertex vertex) { return lists.degree(vertex); });
  std::vector<Vertex> placed(sizes.size());
  std::vector<Point> positions(order.size());
  for (const Vertex vertex : order) {
    const Vertex rank = placed[group_of[vertex]]++;
    const float radius = rank == 0 ? 0 : kSpacing * std::sqrt(static_cast<float>(rank) + 0.5F);
    positions[vertex] = centres[group_of[vertex]] + on_circle(radius, rank / std::numbers::phi);
  }
  return positions;
}

/// Each side is sorted a few times by the mean height of its vertices' neighbours, which lessens
/// the crossings (Sugiyama, Tagawa and Toda 1981).
std::vector<Point> in_two_columns(const Graph& graph, const Progress& progress) {
  constexpr int kSweeps = 12;
  const std::vector<std::uint8_t> side_of = sides_of(graph);
  const GraphView lists = graph.undirected.view();
  std::array<std::vector<Vertex>, 2> sides;
  for (const Vertex vertex : depth_first_order(lists))
    sides.at(side_of[vertex] - 1).push_back(vertex);
  const float height = kSpacing * std::sqrt(static_cast<float>(side_of.size()));
  std::vector<Point> positions(side_of.size(), Point{0, 0});
  std::vector<float> means(side_of.size());
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    progress.throw_if_cancelled();
    std::vector<Vertex>& side = sides.at(sweep % 2);
    for (const Vertex vertex : side) {
      float total = 0;
      for (const Vertex other : lists.neighbours(vertex)) total += positions[other].y;
      means[vertex] = total / static_cast<float>(std::max(lists.degree(vertex), 1U));
    }
    std::ranges::stable_sort(side, {}, [&](Vertex vertex) { return means[vertex]; });
    for (std::size_t place = 0; place < side.size(); ++place) {
      const float share = (static_cast<float>(place) + 0.5F) / static_cast<float>(side.size());
      positions[side[place]] = height * Point{sweep % 2 == 0 ? -0.35F : 0.35F, share - 0.5F};
    }
  }
  return positions;
}

}  // namespace

Arrangement place_by_rule(Context& context, const ResidentGraph& graph, const LayoutPlan& plan,
                          const std::vector<Column>& computed, std::vector<std::string>& warnings) {
  if (graph.vertex_count() == 0) return {plan};
  if (plan.method == LayoutMethod::kColumns || plan.method == LayoutMethod::kMap) {
    return place_at_columns(graph.host(), plan, computed, warnings);
  }
  if (plan.method == LayoutMethod::kSides)
    return {plan, in_two_columns(graph.host(), context.progress())};
  const std::vector<Vertex> group_of = find_groups(context, graph, plan, computed);
  return {plan, plan.method == LayoutMethod::kCircle
                    ? around_a_circle(graph.host().undirected.view(), group_of)
                    : in_discs(context, graph, plan, group_of)};
}

}  // namespace weft
