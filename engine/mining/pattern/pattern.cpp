#include "engine/mining/pattern/pattern.h"

#include <algorithm>
#include <utility>

#include "engine/core/bits.h"

namespace weft {

const PatternEdge* Pattern::edge(unsigned a, unsigned b) const {
  const PatternEdge least{std::min(a, b), std::max(a, b)};
  const auto found = std::lower_bound(edges.begin(), edges.end(), least);
  const bool joined = found != edges.end() && found->from == least.from && found->to == least.to;
  return joined ? &*found : nullptr;
}

void Pattern::join(unsigned a, unsigned b, Label label) {
  if (edge(a, b) != nullptr) return;
  const PatternEdge added{std::min(a, b), std::max(a, b), label};
  edges.insert(std::lower_bound(edges.begin(), edges.end(), added), added);
}

std::vector<PlaceSet> Pattern::neighbours() const {
  std::vector<PlaceSet> sets(size());
  for (const PatternEdge& joined : edges) {
    sets[joined.from] |= 1U << joined.to;
    sets[joined.to] |= 1U << joined.from;
  }
  return sets;
}

bool Pattern::is_connected() const {
  const std::vector<PlaceSet> sets = neighbours();
  PlaceSet reached = sets.empty() ? 0 : 1;
  for (PlaceSet visited = 0; visited != reached;) {
    const unsigned vertex = lowest_bit(reached & ~visited);
    visited |= 1U << vertex;
    reached |= sets[vertex];
  }
  return count_bits(reached) == size();
}

Pattern Pattern::reordered(const std::vector<unsigned>& order) const {
  Pattern result;
  std::vector<unsigned> place_of(size(), kMaxPatternSize);
  for (const unsigned vertex : order) {
    place_of[vertex] = result.size();
    result.labels.push_back(labels[vertex]);
  }
  for (const auto& [from, to, label] : edges) {
    if (std::max(place_of[from], place_of[to]) < kMaxPatternSize) {
      result.join(place_of[from], place_of[to], label);
    }
  }
  return result;
}

Pattern complete_pattern(unsigned size) {
  Pattern clique{std::vector<Label>(size), {}};
  for (unsigned from = 0; from < size; ++from) {
    for (unsigned to = from + 1; to < size; ++to) clique.join(from, to);
  }
  return clique;
}

unsigned number_of(std::vector<std::string>& words, const std::string& word) {
  const auto place = std::find(words.begin(), words.end(), word) - words.begin();
  if (static_cast<std::size_t>(place) == words.size()) words.push_back(word);
  return place;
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
