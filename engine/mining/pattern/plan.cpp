#include "engine/mining/pattern/plan.h"

#include <numeric>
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
    for (unsigned other = 0; same && other < pattern.size(); ++other) {
      same = other == a || other == b
                 ? pattern.gap(a, b) == 0
                 : pattern.reordered({other, a}) == pattern.reordered({other, b});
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
                                   std::optional<unsigned> root, PlaceSet last,
                                   PlaceSet tested = 0) {
  const double all = std::max(1.0, std::reduce(label_sizes.begin(), label_sizes.end(), 0.0));
  const std::vector<PlaceSet> neighbours = pattern.neighbours();
  std::vector<unsigned> order;
  PlaceSet placed = 0;
  const auto merit = [&](unsigned vertex) {
    const unsigned ties = count_bits(neighbours[vertex] & placed);
    const Label label = pattern.labels[vertex];
    // A condition is taken to halve the choices.
    const double choices =
        (label < label_sizes.size() ? label_sizes[label] : all) / (has_bit(tested, vertex) ? 2 : 1);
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
  for (const auto& [from, to, label, way] : ordered.edges) {
    PlanStep& step = plan.steps[to];
    const unsigned side = way == kBackward ? 1 : 0;
    step.edge_labels[side][from] = label;
    if (way == kEitherWay) continue;
    step.arcs[side] |= 1U << from;
    if (induced && ordered.arcs(from, to) == way) step.gaps[1 - side] |= 1U << from;
  }
  for (const PatternEdge& gap : ordered.gaps) {
    if ((gap.way & kForward) != 0) plan.steps[gap.to].gaps[0] |= 1U << gap.from;
    if ((gap.way & kBackward) != 0) plan.steps[gap.to].gaps[1] |= 1U << gap.from;
  }
  return plan;
}

Pattern outline_of(const Pattern& pattern) {
  const auto all = [&](auto test) { return std::ranges::all_of(pattern.edges, test); };
  const bool directed = all([](const PatternEdge& edge) { return edge.way != kEitherWay; });
  const bool labelled = (directed || all([](const PatternEdge& edge) { return edge.way == 0; })) &&
                        all([](const PatternEdge& edge) { return edge.label < kFirstLabelSet; });
  // A subgraph's vertices have one label each, so where all are named they only save work.
  const bool keeps_labels = std::ranges::max(pattern.labels) < kFirstLabelSet;
  Pattern outline{keeps_labels ? pattern.labels : std::vector<Label>(pattern.size()), {}};
  for (const auto& [from, to, label, way] : pattern.edges) {
    outline.join(from, to, labelled ? label : 0, directed ? way : kEitherWay);
  }
  return outline;
}

std::vector<std::uint32_t> number_ties(const Pattern& outline) {
  const std::vector<PlaceSet> neighbours = outline.neighbours();
  std::vector<Pattern> kinds;
  std::vector<std::uint32_t> ties;
  for (unsigned a = 0; a < outline.size(); ++a) {
    for (unsigned b = 0; b < outline.size(); ++b) {
      ties.push_back(a == b ? count_bits(neighbours[a])
                            : number_of(kinds, outline.reordered({a, b})));
    }
  }
  return ties;
}

}  // namespace

Plan plan_matching(const Pattern& pattern, bool induced, const std::vector<Vertex>& label_sizes,
                   PlaceSet tested) {
  Pattern marked = pattern;
  for (PlaceSet left = tested; left != 0; left &= left - 1) {
    marked.labels[lowest_bit(left)] = kAnyLabel - 1 - lowest_bit(left);
  }
  // Induced, the twins must also stay apart from each other, which no binomial counts.
  const PlaceSet twins = induced ? 0 : find_twins(marked);
  Plan plan =
      plan_in_order(marked, choose_order(pattern, label_sizes, {}, twins, tested), induced, 0);
  const Pattern ordered = pattern.reordered(plan.order);
  for (unsigned place = 0; place < ordered.size(); ++place) {
    plan.steps[place].label = ordered.labels[place];
  }
  plan.outline = outline_of(ordered);
  const bool is_plain = tested == 0 && plan.outline == ordered;
  if (is_plain || count_symmetries(plan.outline) == plan.automorphisms) {
    plan.twins = std::max(1U, count_bits(twins));
  } else {
    plan.ties = number_ties(plan.outline);
  }
  return plan;
}

Plan plan_from_root(const Pattern& pattern, unsigned root, const std::vector<Vertex>& label_sizes) {
  return plan_in_order(pattern, choose_order(pattern, label_sizes, root, 0), false, 1);
}

}  // namespace weft
