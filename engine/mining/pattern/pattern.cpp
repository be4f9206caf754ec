#include "engine/mining/pattern/pattern.h"

#include <algorithm>
#include <utility>

#include "engine/core/bits.h"

namespace weft {

namespace {

PatternEdge from_lower_end(unsigned a, unsigned b, Label label, Ways way) {
  return a < b ? PatternEdge{a, b, label, way} : PatternEdge{b, a, label, turned(way)};
}

auto between(const std::vector<PatternEdge>& edges, unsigned a, unsigned b) {
  return std::ranges::equal_range(
      edges, std::pair(std::min(a, b), std::max(a, b)), {},
      [](const PatternEdge& edge) { return std::pair(edge.from, edge.to); });
}

Ways ways_between(const std::vector<PatternEdge>& edges, unsigned a, unsigned b) {
  Ways ways = 0;
  for (const PatternEdge& edge : between(edges, a, b)) ways |= edge.way;
  return a < b ? ways : turned(ways);
}

void erase_between(std::vector<PatternEdge>& edges, unsigned a, unsigned b) {
  const auto old = between(edges, a, b);
  edges.erase(old.begin(), old.end());
}

void insert(std::vector<PatternEdge>& edges, const PatternEdge& added) {
  edges.insert(std::ranges::lower_bound(edges, added), added);
}

}  // namespace

const PatternEdge* Pattern::edge(unsigned a, unsigned b, Ways way) const {
  for (const PatternEdge& found : between(edges, a, b)) {
    if (way == kEitherWay || found.way == (a < b ? way : turned(way))) return &found;
  }
  return nullptr;
}

void Pattern::join(unsigned a, unsigned b, Label label, Ways way) {
  if (way == kBothWays) {
    join(a, b, label, kForward);
    join(a, b, label, kBackward);
  } else if (edge(a, b, way) == nullptr) {
    insert(edges, from_lower_end(a, b, label, way));
  }
}

void Pattern::forbid(unsigned a, unsigned b, Ways ways) {
  ways |= gap(a, b);
  erase_between(gaps, a, b);
  insert(gaps, from_lower_end(a, b, 0, ways));
}

void Pattern::part(unsigned a, unsigned b) {
  erase_between(edges, a, b);
  erase_between(gaps, a, b);
}

Ways Pattern::arcs(unsigned a, unsigned b) const { return ways_between(edges, a, b); }

Ways Pattern::gap(unsigned a, unsigned b) const { return ways_between(gaps, a, b); }

bool Pattern::has_arrows() const {
  return std::ranges::any_of(edges, [](const PatternEdge& one) { return one.way != kEitherWay; }) ||
         std::ranges::any_of(gaps, [](const PatternEdge& one) { return one.way != kBothWays; });
}

std::vector<PlaceSet> Pattern::neighbours() const {
  std::vector<PlaceSet> sets(size());
  for (const PatternEdge& joined : edges) {
    sets[joined.from] |= 1U << joined.to;
    sets[joined.to] |= 1U << joined.from;
  }
  return sets;
}

PlaceSet Pattern::first_piece() const {
  const std::vector<PlaceSet> sets = neighbours();
  PlaceSet reached = sets.empty() ? 0 : 1;
  for (PlaceSet visited = 0; visited != reached;) {
    const unsigned vertex = lowest_bit(reached & ~visited);
    visited |= 1U << vertex;
    reached |= sets[vertex];
  }
  return reached;
}

bool Pattern::is_connected() const { return count_bits(first_piece()) == size(); }

Pattern Pattern::reordered(const std::vector<unsigned>& order) const {
  Pattern result;
  std::vector<unsigned> place_of(size(), kMaxPatternSize);
  for (const unsigned vertex : order) {
    place_of[vertex] = result.size();
    result.labels.push_back(labels[vertex]);
  }
  const auto moved = [&](const std::vector<PatternEdge>& before) {
    std::vector<PatternEdge> after;
    after.reserve(before.size());
    for (const auto& [from, to, label, way] : before) {
      if (std::max(place_of[from], place_of[to]) == kMaxPatternSize) continue;
      after.push_back(from_lower_end(place_of[from], place_of[to], label, way));
    }
    std::ranges::sort(after);
    return after;
  };
  result.edges = moved(edges);
  result.gaps = moved(gaps);
  return result;
}

Pattern complete_pattern(unsigned size) {
  Pattern clique{std::vector<Label>(size), {}};
  for (unsigned from = 0; from < size; ++from) {
    for (unsigned to = from + 1; to < size; ++to) clique.join(from, to);
  }
  return clique;
}

std::string choice_text(const LabelChoice& choice) {
  std::string text;
  for (const std::string& name : choice)
    text.append(&name == choice.data() ? "" : "|").append(name);
  return text;
}

NamedPattern with_letters(Pattern shape) {
  constexpr unsigned kLetters = 26;
  NamedPattern named{std::move(shape), {}};
  for (unsigned vertex = 0; vertex < named.shape.size(); ++vertex) {
    named.vertex_names.emplace_back(vertex / kLetters + 1,
                                    static_cast<char>('a' + vertex % kLetters));
  }
  return named;
}

}  // namespace weft
