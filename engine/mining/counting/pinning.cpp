// With one vertex pinned, the rest of the pattern is trees. Each is summed from its leaves up, for
// a group of pins side by side. Most vertices are far from a whole group, and are passed over.

#include "engine/mining/counting/weights.h"

namespace weft::WEFT_BACKEND {
namespace {

constexpr Vertex kGroup = 32;
constexpr Vertex kPinsPerLane = kGroup / Team::kSize;

/// For each group and vertex: the maps of a branch that send its top there, for each pin.
struct Branch {
  Buffer<Count> maps;
  Buffer<std::uint8_t> has_any;  // the maps are not written where it is 0
};

struct PinBatch {
  Context& context;
  GraphView graph;
  const Elimination& plan;
  const WeightedPattern& weights;
  Vertex first_pin;
  Vertex pin_count;

  Offset rows() const { return Offset{divide_up(pin_count, kGroup)} * graph.vertex_count; }
};

/// For a vertex that is joined to the pinned one, before its children count.
Branch beside_the_pin(const PinBatch& batch, unsigned vertex) {
  Branch branch{zeros<Count>(batch.context, batch.rows() * kGroup),
                zeros<std::uint8_t>(batch.context, batch.rows())};
  const std::span<Count> maps = branch.maps;
  const std::span<std::uint8_t> has_any = branch.has_any;
  const GraphView graph = batch.graph;
  const Vertex first_pin = batch.first_pin;
  const Weights own = batch.weights.at(vertex);
  const Weights edge = batch.weights.along(batch.plan.pinned, vertex);
  for_each_team(batch.context, batch.pin_count, [=] WEFT_DEVICE(Team team, Vertex index) {
    for (Offset arc = graph.begin(first_pin + index) + team.lane();
         arc < graph.end(first_pin + index); arc += Team::kSize) {
      const Offset row = Offset{index / kGroup} * graph.vertex_count + graph.targets[arc];
      maps[row * kGroup + index % kGroup] = edge.times(arc, own.times(graph.targets[arc], 1));
      atomic_store(&has_any[row], 1);
    }
  });
  return branch;
}

/// Multiplies a vertex's branch, or else its own weights, by the ways to hang a child's from it.
void hang(const PinBatch& batch, const Branch& child, Weights edge, Weights own, Branch& parent) {
  const bool is_first = parent.maps.empty();
  if (is_first) parent = {{batch.context, batch.rows() * kGroup}, {batch.context, batch.rows()}};
  const std::span<const Count> below = child.maps;
  const std::span<const std::uint8_t> any_below = child.has_any;
  const std::span<Count> maps = parent.maps;
  const std::span<std::uint8_t> has_any = parent.has_any;
  const GraphView graph = batch.graph;
  for_each_team(batch.context, batch.rows(), [=] WEFT_DEVICE(Team team, Offset row) {
    if (!is_first && has_any[row] == 0) return;
    const Vertex vertex = row % graph.vertex_count;
    Count ways[kPinsPerLane] = {};
    bool found = false;
    for (const Offset arc : graph.arcs(vertex)) {
      const Offset other = row - vertex + graph.targets[arc];
      if (any_below[other] == 0) continue;
      found = true;
      const Count* const added = &below[other * kGroup + team.lane()];
      for (Vertex pin = 0; pin < kPinsPerLane; ++pin) ways[pin] += edge.times(arc, added[pin]);
    }
    team.sync();
    if (team.lane() == 0) has_any[row] = found ? 1 : 0;
    Count* const cells = &maps[row * kGroup + team.lane()];
    for (Vertex pin = 0; found && pin < kPinsPerLane; ++pin)
      cells[pin] = is_first ? own.times(vertex, ways[pin]) : cells[pin] * ways[pin];
  });
}

/// Takes the branch's vertices out of `left`.
Branch sum_branch(const PinBatch& batch, unsigned top, PlaceSet& left) {
  const PlaceSet neighbours = batch.plan.pattern.neighbours()[top];
  left ^= 1U << top;
  Branch branch = has_bit(neighbours, batch.plan.pinned) ? beside_the_pin(batch, top) : Branch();
  while ((neighbours & left) != 0) {
    const unsigned child = lowest_bit(neighbours & left);
    hang(batch, sum_branch(batch, child, left), batch.weights.along(top, child),
         batch.weights.at(top), branch);
  }
  return branch;
}

Count count_batch(const PinBatch& batch) {
  const GraphView graph = batch.graph;
  const Vertex first_pin = batch.first_pin;
  const Weights of_pin = batch.weights.at(batch.plan.pinned);
  auto totals = tabulate<Count>(batch.context, batch.pin_count, [=] WEFT_DEVICE(Vertex index) {
    return of_pin.times(first_pin + index, 1);
  });
  const std::span<Count> total_at = totals;
  const PlaceSet beside = batch.plan.pattern.neighbours()[batch.plan.pinned];
  for (PlaceSet left = batch.plan.rest; left != 0;) {
    const Branch tree = sum_branch(batch, lowest_bit(left & beside), left);
    const std::span<const Count> maps = tree.maps;
    const std::span<const std::uint8_t> has_any = tree.has_any;
    for_each(batch.context, batch.pin_count, [=] WEFT_DEVICE(Vertex index) {
      Count ways = 0;
      for (const Vertex top : graph.neighbours(first_pin + index)) {
        const Offset row = Offset{index / kGroup} * graph.vertex_count + top;
        if (has_any[row] != 0) ways += maps[row * kGroup + index % kGroup];
      }
      total_at[index] *= ways;
    });
  }
  return sum<Count>(batch.context, totals.size(),
                    [=] WEFT_DEVICE(Offset index) { return total_at[index]; });
}

}  // namespace

Count count_with_pin(Context& context, GraphView graph, const Elimination& plan,
                     const WeightedPattern& weights, Portion portion, Pace& pace) {
  // A processor does best with what its caches hold, and a GPU with enough to fill it.
  const std::size_t branch_bytes =
      std::min(std::size_t{context.kind() == BackendKind::kCuda ? 256U : 4U} << 20,
               context.backend().available_bytes() / (2 * std::size_t{count_bits(plan.rest)}));
  const Offset group_bytes = (Offset{graph.vertex_count} + 1) * kGroup * sizeof(Count);
  const Offset most_pins = kGroup * std::max<Offset>(branch_bytes / group_bytes, 1);
  const Offset first = portion.begin(graph.vertex_count);
  const Offset end = portion.end(graph.vertex_count);
  Count maps = 0;
  for (Offset pin = first; pin < end; pin += most_pins) {
    pace.advance(static_cast<double>(pin - first) / (end - first));
    maps += count_batch({context, graph, plan, weights, static_cast<Vertex>(pin),
                         static_cast<Vertex>(std::min(most_pins, end - pin))});
  }
  return maps;
}

}  // namespace weft::WEFT_BACKEND
