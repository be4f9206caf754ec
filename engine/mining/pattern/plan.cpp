#include "engine/mining/pattern/plan.h"

#include <optional>
#include <tuple>

#include "engine/core/bits.h"
#include "engine/mining/pattern/symmetry.h"

namespace weft {
namespace {

/// The largest set of vertices with the same neighbours and labels, less one if the others would
/// fall apart without them. Placed last, they are counted by a binomial.
PlaceSet find_twins(const Pattern& pattern) {
  const std::vector<PlaceSet> neighbours = pattern.neighbours();
  const auto alike = [&](unsigned a, unsigned b) {
    bool same = neighbours[a] == neighbours[b] && pattern.labels[a] == pattern.labels[b];
    for (PlaceSet left = neighbours[a]; same && left != 0; left &= left - 1) {
      same = pattern.edge(a, lowest_bit(left))->label == pattern.edge(b, lowest_bit(left))->label;
    }
    return same;
  };
  PlaceSet largest = 0;
  for (unsigned first = 0; first < pattern.size(); ++first) {
    PlaceSet twins = 0;
    std::vector<unsigned> others;
    for (unsigned vertex = 0; vertex < pattern.size(); ++vertex) {
      if (alike(first, vertex)) {
        twins |= 1U << vertex;
      } else {
        others.push_back(vertex);
      }
    }
    if (!pattern.reordered(others).is_connected()) twins &= twins - 1;
    if (count_bits(twins) > std::max(1U, count_bits(largest))) largest = twins;
  }
  return largest;
}

std::vector<unsigned> choose_order(const Pattern& pattern, const std::vector<Vertex>& label_sizes,
                                   std::optional<unsigned> root, PlaceSet last) {
  const std::vector<PlaceSet> neighbours = pattern.neighbours();
  std::vector<unsigned> order;
  PlaceSet placed = 0;
  const auto merit = [&](unsigned vertex) {
    const unsigned ties = count_bits(neighbours[vertex] & placed);
    const double choices = label_sizes.empty() ? 1 : label_sizes[pattern.labels[vertex]];
    const unsigned degree = count_bits(neighbours[vertex]);
    const bool allowed = order.empty() ? root.value_or(vertex) == vertex : ties != 0;
    // Leaves rule nothing out for the places after them.
    return std::tuple(allowed, !has_bit(last, vertex), ties, degree > 1, degree / (choices + 1));
  };
  while (order.size() < pattern.size()) {
    unsigned best = lowest_bit(~placed);
    for (unsigned vertex = best; vertex < pattern.size(); ++vertex) {
      if (!has_bit(placed, vertex) && merit(vertex) > merit(best)) best = vertex;
    }
    order.push_back(best);
    placed |= 1U << best;
  }
  return order;
}

/// Symmetries that move one of the first `fixed` places are left unbroken.
Plan plan_in_order(const Pattern& pattern, std::vector<unsigned> order, bool induced,
                   unsigned fixed) {
  const Pattern ordered = pattern.reordered(order);
  const std::vector<PlaceSet> neighbours = ordered.neighbours();
  Plan plan{std::move(order), std::vector<PlanStep>(pattern.size(), PlanStep{})};
  for (unsigned place = 0; place < pattern.size(); ++place) {
    const PlaceSet earlier = (1U << place) - 1;
    PlanStep& step = plan.steps[place];
    step.joined = neighbours[place] & earlier;
    step.apart = induced ? earlier & ~step.joined : 0;
    step.label = ordered.labels[place];
    step.degree = count_bits(neighbours[place]);
    if (place < fixed) continue;
    const PlaceSet orbit = orbit_of(ordered, place, place);
    plan.automorphisms *= count_bits(orbit);
    for (PlaceSet later = orbit & (orbit - 1); later != 0; later &= later - 1) {
      plan.steps[lowest_bit(later)].after |= 1U << place;
    }
  }
  for (const auto& [from, to, label] : ordered.edges) plan.steps[to].edge_labels[from] = label;
  return plan;
}

}  // namespace

Plan plan_matching(const Pattern& pattern, bool induced, const std::vector<Vertex>& label_sizes) {
  // Induced, the twins must also stay apart from each other, which no binomial counts.
  const PlaceSet twins = induced ? 0 : find_twins(pattern);
  Plan plan = plan_in_order(pattern, choose_order(pattern, label_sizes, {}, twins), induced, 0);
  plan.twins = std::max(1U, count_bits(twins));
  return plan;
}

Plan plan_from_root(const Pattern& pattern, unsigned root, const std::vector<Vertex>& label_sizes) {
  return plan_in_order(pattern, choose_order(pattern, label_sizes, root, 0), false, 1);
}

}  // namespace weft
