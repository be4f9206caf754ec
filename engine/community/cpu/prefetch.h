#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "engine/community/level_graph.h"

namespace weft::cpu {

/// Sums weights by community for one thread, in a table with a place for each.
class alignas(64) CommunitySums {
 public:
  struct Entry {
    Vertex community;
    Weight weight;
  };

  /// No more than `most_terms` may be added between two drains.
  CommunitySums(Context& context, Vertex communities, Offset most_terms)
      : table_(context, communities),
        entries_(context, std::min<Offset>(communities, most_terms) + 1) {}

  static std::size_t bytes_for(Vertex communities, Offset most_terms) {
    return sizeof(Weight) * communities +
           sizeof(Entry) * (std::min<Offset>(communities, most_terms) + 1);
  }

  /// Adds term_at(index), an Entry, for each index below `terms`.
  template <class TermAt>
  void add(std::size_t terms, TermAt term_at) {
    Weight* const table = table_.data();
    // So each thread takes its own page faults, and an idle one none.
    if (!std::exchange(is_cleared_, true)) std::fill_n(table, table_.size(), 0);
    Entry* next = entries_.data() + entry_count_;
    for (std::size_t index = 0; index < terms; ++index) {
      const auto [community, weight] = term_at(index);
      const Weight old = std::exchange(table[community], table[community] + weight);
      next->community = community;
      next += old == 0 && weight != 0 ? 1 : 0;
    }
    entry_count_ = next - entries_.data();
  }

  /// Adds a vertex's arcs, by the community at their other end.
  void add_arcs(const LevelView& graph, Vertex vertex, const Vertex* community_of) {
    const Vertex* const targets = graph.shape.targets + graph.shape.begin(vertex);
    const Vertex degree = graph.shape.degree(vertex);
    if (graph.weights == nullptr)
      return add(degree, [=](std::size_t arc) { return Entry{community_of[targets[arc]], 1}; });
    const Weight* const weights = graph.weights + graph.shape.begin(vertex);
    add(degree, [=](std::size_t arc) { return Entry{community_of[targets[arc]], weights[arc]}; });
  }

  /// Returns a community's sum, and leaves 0 in its place.
  Weight take(Vertex community) { return std::exchange(table_.data()[community], 0); }

  /// The sums above `bound`, good until the next addition. Leaves it empty.
  std::span<const Entry> drain(Weight bound) {
    Entry* const first = entries_.data();
    Entry* next = first;
    for (const Entry& listed : std::span(first, std::exchange(entry_count_, 0))) {
      const Weight weight = take(next->community = listed.community);
      next->weight = weight;
      next += weight > bound ? 1 : 0;
    }
    return {first, next};
  }

 private:
  Buffer<Weight> table_;
  Buffer<Entry> entries_;
  std::size_t entry_count_ = 0;
  bool is_cleared_ = false;
};

/// Starts on the cache misses of the vertices that a loop will come to after `next[0]`.
inline void prefetch_lists(const LevelView& graph, const Vertex* next, const Vertex* end) {
  constexpr std::ptrdiff_t kFar = 8;
  if (end - next <= kFar) return;
  __builtin_prefetch(graph.shape.offsets + next[kFar]);
  // The processor's own prefetching takes this long to pick up a list.
  constexpr Offset kMostArcs = 256;
  constexpr Offset kArcsPerLine = 16;
  const Vertex soon = next[2];
  const Offset first = graph.shape.begin(soon);
  const Offset last = std::min(graph.shape.end(soon), first + kMostArcs);
  for (Offset arc = first; arc < last; arc += kArcsPerLine) {
    __builtin_prefetch(graph.shape.targets + arc);
    if (graph.weights != nullptr) __builtin_prefetch(graph.weights + arc);
  }
}

}  // namespace weft::cpu
