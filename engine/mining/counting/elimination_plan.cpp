#include <algorithm>

#include "engine/core/bits.h"
#include "engine/mining/counting/elimination.h"

namespace weft {
namespace {

/// Takes off vertices with one neighbour, and with `ears` also those on a triangle alone.
std::vector<unsigned> peel(const std::vector<PlaceSet>& neighbours, PlaceSet& left, bool ears) {
  std::vector<unsigned> peeled;
  while (count_bits(left) > 1) {
    // A leaf takes far less time than an ear.
    std::pair best{3U, 0U};
    for (unsigned vertex = 0; vertex < neighbours.size(); ++vertex) {
      const PlaceSet own = neighbours[vertex] & left;
      const unsigned degree = count_bits(own);
      const bool is_ear = ears && degree == 2 && (neighbours[lowest_bit(own)] & own) != 0;
      if (has_bit(left, vertex) && (degree < 2 || is_ear)) best = std::min(best, {degree, vertex});
    }
    if (best.first == 3) break;
    peeled.push_back(best.second);
    left ^= 1U << best.second;
  }
  return peeled;
}

/// The edges among `rest` with neither end joined to the pinned vertex. Each is a pass over the
/// whole graph for every place of that vertex.
unsigned far_edges(const Elimination& plan) {
  const PlaceSet far = plan.rest & ~plan.pattern.neighbours()[plan.pinned];
  return std::ranges::count_if(plan.pattern.edges, [&](const PatternEdge& edge) {
    return has_bit(far, edge.from) && has_bit(far, edge.to);
  });
}

}  // namespace

double Elimination::effort(double vertices, double arcs) const {
  constexpr double kPerArcAndVertex = 20;
  const double passes =
      0.02 * count_bits(rest) * (arcs + 16 * vertices) + 0.2 * far_edges(*this) * arcs;
  return kPerArcAndVertex * arcs * pattern.size() + vertices * passes;
}

std::optional<Elimination> plan_elimination(const Pattern& pattern) {
  const std::vector<PlaceSet> neighbours = pattern.neighbours();
  PlaceSet left = (1U << pattern.size()) - 1;
  const std::vector<unsigned> peeled = peel(neighbours, left, true);
  std::optional<Elimination> best;
  for (unsigned pinned = 0; pinned < pattern.size(); ++pinned) {
    if (!has_bit(left, pinned)) continue;
    const Elimination plan{pattern, peeled, pinned, left ^ 1U << pinned};
    PlaceSet on_cycles = plan.rest;
    peel(neighbours, on_cycles, false);
    if (count_bits(on_cycles) <= 1 && (!best || far_edges(plan) < far_edges(*best))) best = plan;
  }
  return best;
}

}  // namespace weft
