#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "engine/community/level_graph.h"

namespace weft::cpu {

/// Sums weights by community for one thread. Its table is no larger than the task needs, so that it
/// stays in the core's own cache, which a table with a place for every community would not.
class alignas(64) CommunitySums {
 public:
  struct Entry {
    Vertex community = kNoVertex;
    Weight weight = 0;
  };

  /// Makes room for `terms` additions to communities below `count`. It must be empty.
  void begin(std::size_t terms, Vertex count) {
    // A collision costs a mispredicted branch, so a table is kept sparse while it is small.
    constexpr std::size_t kRoomySlots = 1 << 15;
    std::size_t slots = std::bit_ceil(std::max(std::min(16 * terms, kRoomySlots), 2 * terms + 2));
    constexpr Vertex kMostDenseSlots = 1 << 17;
    constexpr std::size_t kLeastDenseTerms = 32;
    hashed_ = count > slots && (count > kMostDenseSlots || terms < kLeastDenseTerms);
    if (!hashed_) slots = count;
    shift_ = 32 - std::countr_zero(slots);
    if (table_.size() < slots) table_.resize(slots);
    if (filled_.size() <= terms) filled_.resize(std::min<std::size_t>(2 * terms, count) + 1);
  }

  /// `weights` is null if each is 1.
  void add(std::span<const Vertex> communities, const Weight* weights) {
    const auto one = [](std::size_t) { return Weight{1}; };
    const auto given = [=](std::size_t index) { return weights[index]; };
    if (hashed_) {
      weights != nullptr ? add_each<true>(communities, given) : add_each<true>(communities, one);
    } else {
      weights != nullptr ? add_each<false>(communities, given) : add_each<false>(communities, one);
    }
  }

  /// Returns a community's sum, and leaves 0 in its place.
  Weight take(Vertex community) {
    Entry* const table = table_.data();
    return std::exchange(table[hashed_ ? probe(table, shift_, community) : community].weight, 0);
  }

  /// Calls visit(entry) for each community, and leaves it empty.
  template <class Visit>
  void drain(Visit visit) {
    Entry* const table = table_.data();
    for (const std::uint32_t slot : std::span(filled_.data(), std::exchange(filled_count_, 0))) {
      visit(std::exchange(table[slot], {}));
    }
  }

 private:
  static std::uint32_t probe(const Entry* table, int shift, Vertex community) {
    std::uint32_t slot = community * 0x9E3779B1U >> shift;
    // One test for "this one or none", as which of the two it is cannot be predicted.
    while (std::min(table[slot].community ^ community, ~table[slot].community) != 0) {
      slot = (slot + 1) & (~0U >> shift);
    }
    return slot;
  }

  template <bool kHashed, class WeightOf>
  void add_each(std::span<const Vertex> communities, WeightOf weight_of) {
    Entry* const table = table_.data();
    std::uint32_t* const filled = filled_.data();
    const int shift = shift_;
    std::size_t count = filled_count_;
    for (std::size_t index = 0; index < communities.size(); ++index) {
      const Vertex community = communities[index];
      const std::uint32_t slot = kHashed ? probe(table, shift, community) : community;
      const Entry old = table[slot];
      filled[count] = slot;
      count += old.community == kNoVertex ? 1 : 0;
      table[slot] = {community, old.weight + weight_of(index)};
    }
    filled_count_ = count;
  }

  std::vector<Entry> table_;
  std::vector<std::uint32_t> filled_;
  std::size_t filled_count_ = 0;
  bool hashed_ = false;
  int shift_ = 0;
};

/// Writes the community of each of a vertex's neighbours. In a loop of its own no address waits on
/// the step before, so many cache misses are under way at once.
inline void look_up_neighbours(const GraphView& graph, Vertex vertex, const Vertex* community_of,
                               Vertex* communities) {
  const Vertex* const targets = graph.targets + graph.begin(vertex);
  const std::size_t degree = graph.degree(vertex);
  for (std::size_t arc = 0; arc < degree; ++arc) communities[arc] = community_of[targets[arc]];
}

inline const Weight* weights_from(const LevelView& graph, Vertex vertex) {
  return graph.weights != nullptr ? graph.weights + graph.shape.begin(vertex) : nullptr;
}

/// Starts on the cache misses of the vertices that a loop will come to after `next[0]`.
inline void prefetch_lists(const LevelView& graph, const Vertex* next, const Vertex* end) {
  constexpr std::ptrdiff_t kFar = 8;
  if (end - next <= kFar) return;
  __builtin_prefetch(graph.shape.offsets + next[kFar]);
  const Offset later = graph.shape.begin(next[kFar / 2]);
  __builtin_prefetch(graph.shape.targets + later);
  if (graph.weights != nullptr) __builtin_prefetch(graph.weights + later);
}

}  // namespace weft::cpu
