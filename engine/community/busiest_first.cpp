#include "engine/community/busiest_first.h"

#include <utility>

#include "engine/core/bits.h"

namespace weft::WEFT_BACKEND {
namespace {

bool repays_renumbering(Context& context, GraphView graph) {
  constexpr Offset kLeastArcs = 1 << 18;
  // How many times the mean degree an arc's end must have on average.
  constexpr Offset kLeastUnevenness = 4;
  if (graph.arc_count < kLeastArcs) return false;
  const auto squares = sum<Offset>(context, graph.vertex_count, [=] WEFT_DEVICE(Vertex vertex) {
    return Offset{graph.degree(vertex)} * graph.degree(vertex);
  });
  return squares / graph.arc_count > kLeastUnevenness * graph.arc_count / graph.vertex_count;
}

struct Order {
  Buffer<Vertex> vertices;
  Vertex kept = 0;  ///< Those that follow have no edge.
};

/// Degrees within a factor of two keep their order, and with it what locality they had.
Order order_by_degree(Context& context, LevelView graph) {
  constexpr std::uint32_t kLeftOut = 32;
  const Vertex count = graph.shape.vertex_count;
  auto classes = tabulate<std::uint32_t>(context, count, [=] WEFT_DEVICE(Vertex vertex) {
    const Vertex degree = graph.shape.degree(vertex);
    if (degree == 0 && graph.strengths[vertex] == 0) return kLeftOut;
    return kLeftOut - 1 - highest_bit(degree | 1);
  });
  Order order{sequence<Vertex>(context, count)};
  sort_pairs(context, classes, order.vertices, bits_for(kLeftOut));
  order.kept = read_last(context, offsets_from_keys<Vertex>(context, kLeftOut, classes));
  return order;
}

WeightedArcs renumber_arcs(Context& context, LevelView old, const Order& order,
                           const Vertex* place_of) {
  const GraphView shape = old.shape;
  const std::span<const Vertex> vertex_at = order.vertices;
  WeightedArcs arcs{offsets_from_sizes<Offset>(
                        context, order.kept,
                        [=] WEFT_DEVICE(Vertex place) { return shape.degree(vertex_at[place]); }),
                    paged_in<Vertex>(context, shape.arc_count),
                    paged_in<Weight>(context, old.weights != nullptr ? shape.arc_count : 0)};
  const Offset* const offsets = arcs.offsets.data();
  const std::span<Vertex> targets = arcs.targets;
  Weight* const weights = arcs.weights.data();
  for_each_in_segments(context, offsets, order.kept, shape.arc_count,
                       [=] WEFT_DEVICE(Vertex place, Offset arc) {
                         const Offset from = shape.begin(vertex_at[place]) + arc - offsets[place];
                         targets[arc] = place_of[shape.targets[from]];
                         if (weights != nullptr) weights[arc] = old.weights[from];
                       });
  return arcs;
}

}  // namespace

Partition Renumbering::restore(Context& context, const Partition& partition) const {
  const Vertex seen = kept;
  const std::span<const Vertex> places = place_of;
  const std::span<const Vertex> part_of = partition.part_of;
  // Parts are numbered in the order of their first vertices, as they are without renumbering.
  auto firsts =
      tabulate<Vertex>(context, partition.part_count, [] WEFT_DEVICE(Vertex) { return kNoVertex; });
  Vertex* const first_of = firsts.data();
  for_each(context, places.size(), [=] WEFT_DEVICE(Vertex vertex) {
    if (places[vertex] < seen) atomic_min(first_of + part_of[places[vertex]], vertex);
  });
  return number_parts(context,
                      tabulate<Vertex>(context, places.size(), [=] WEFT_DEVICE(Vertex vertex) {
                        return places[vertex] < seen ? first_of[part_of[places[vertex]]] : vertex;
                      }));
}

std::optional<Renumbering> number_busiest_first(Context& context, LevelGraph& level) {
  if (!repays_renumbering(context, level.shape)) return std::nullopt;
  const LevelView old = level.view();
  const Order order = order_by_degree(context, old);
  Renumbering renumbering{invert(context, order.vertices), order.kept};
  LevelGraph graph;
  graph.arcs = renumber_arcs(context, old, order, renumbering.place_of.data());
  graph.shape = {order.kept, old.shape.arc_count, graph.arcs.offsets.data(),
                 graph.arcs.targets.data()};
  const std::span<const Vertex> vertex_at = order.vertices;
  graph.strengths = tabulate<Weight>(context, order.kept, [=] WEFT_DEVICE(Vertex place) {
    return old.strengths[vertex_at[place]];
  });
  graph.total_strength = level.total_strength;
  graph.is_first = true;
  graph.rounded = level.rounded;
  level = std::move(graph);
  return renumbering;
}

}  // namespace weft::WEFT_BACKEND
