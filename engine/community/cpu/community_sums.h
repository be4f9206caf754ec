#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

#include "engine/community/level_graph.h"

namespace weft::cpu {

/// Up to here, a few numbers for each vertex fit the cache that a core has to itself.
constexpr Vertex kMostVerticesInCache = 1 << 17;

/// Replaces a thread's array by one of zeros if it is too short. The old one goes first, so that
/// the two never count against the memory limit together.
template <class T>
T* grow(Context& context, Buffer<T>& array, std::size_t size) {
  if (array.size() < size) [[unlikely]] {
    array = {};
    array = Buffer<T>(context, size);
    std::fill_n(array.data(), size, T{});
  }
  return array.data();
}

/// How the threads sum weights by community.
struct SumsPlan {
  /// A place for every community is quickest while that stays in the cache. Otherwise a table is no
  /// larger than its task needs.
  SumsPlan(Context& context, Vertex communities)
      : count(communities),
        dense(count <= kMostVerticesInCache && sizeof(Weight) * count * thread_count(context) <=
                                                   context.backend().meter().headroom() / 4) {}

  /// The slots of the hash table for this many additions, or 0 for a place for every community.
  std::size_t slots_for(std::size_t terms) const {
    if (dense) return 0;
    // A collision costs a mispredicted branch, so a table is kept sparse while it is small.
    constexpr std::size_t kRoomySlots = 1 << 15;
    const std::size_t slots =
        std::bit_ceil(std::max(std::min(16 * terms, kRoomySlots), 2 * terms + 2));
    return 2 * slots < count ? slots : 0;
  }

  /// The most that one thread holds, if it makes no more additions than this at a time.
  std::size_t bytes_for(std::size_t terms) const {
    const std::size_t slots = slots_for(terms);
    return 4 * (slots != 0 ? 2 * slots : count) + 8 * (std::min<std::size_t>(terms, count) + 1);
  }

  Vertex count;
  bool dense;
};

/// Sums weights by community for one thread.
class alignas(64) CommunitySums {
 public:
  struct Entry {
    Vertex community;
    Weight weight;
  };

  CommunitySums(Context& context, SumsPlan plan) : context_(context), plan_(plan) {}

  /// A place for each community, all 0, which the caller must leave so. Null if the plan has none.
  Weight* dense_table() { return plan_.dense ? grow(context_, table_, plan_.count) : nullptr; }

  /// Makes room for `terms` additions. It must be empty.
  void begin(std::size_t terms) {
    const std::size_t slots = plan_.slots_for(terms);
    shift_ = slots != 0 ? 32 - std::countr_zero(slots) : 0;
    grow(context_, table_, slots != 0 ? 2 * slots : plan_.count);
    grow(context_, entries_, std::min<std::size_t>(terms, plan_.count) + 1);
    heaviest_ = 0;
  }

  /// `weights` is null if each is 1.
  void add(std::span<const Vertex> communities, const Weight* weights) {
    const auto community_at = [=](std::size_t index) { return communities[index]; };
    if (weights != nullptr) {
      add(communities.size(), community_at, [=](std::size_t index) { return weights[index]; });
    } else {
      add(communities.size(), community_at, [](std::size_t) { return Weight{1}; });
    }
  }

  template <class CommunityAt, class WeightAt>
  void add(std::size_t terms, CommunityAt community_at, WeightAt weight_at) {
    shift_ != 0 ? add_each<true>(terms, community_at, weight_at)
                : add_each<false>(terms, community_at, weight_at);
  }

  Entry heaviest() const {
    return {static_cast<Vertex>(heaviest_), static_cast<Weight>(heaviest_ >> 32)};
  }

  /// Returns a community's sum, and leaves 0 in its place.
  Weight take(Vertex community) {
    Weight* const table = table_.data();
    return std::exchange(table[shift_ != 0 ? probe(table, shift_, community) : community], 0);
  }

  /// The sums above `bound`, good until the next begin(). Leaves it empty.
  std::span<const Entry> drain(Weight bound) {
    return shift_ != 0 ? drain_each<true>(bound) : drain_each<false>(bound);
  }

 private:
  /// In a hash table a sum is followed by its community plus 1, so either kind is empty as zeros.
  static std::uint32_t probe(const Weight* table, int shift, Vertex community) {
    std::uint32_t slot = community * 0x9E3779B1U >> shift;
    // One test for "this one or none", as which of the two it is cannot be predicted.
    while (std::min(table[2 * slot + 1] ^ (community + 1), table[2 * slot + 1]) != 0) {
      slot = (slot + 1) & (~0U >> shift);
    }
    return 2 * slot;
  }

  template <bool kHashed, class CommunityAt, class WeightAt>
  void add_each(std::size_t terms, CommunityAt community_at, WeightAt weight_at) {
    Weight* const table = table_.data();
    Entry* next = entries_.data() + entry_count_;
    const int shift = shift_;
    std::uint64_t heaviest = heaviest_;
    for (std::size_t index = 0; index < terms; ++index) {
      const Vertex community = community_at(index);
      const Weight weight = weight_at(index);
      if (weight == 0) continue;
      const std::size_t place = kHashed ? probe(table, shift, community) : community;
      const Weight old = table[place];
      table[place] = old + weight;
      if (kHashed) table[place + 1] = community + 1;
      next->community = place;
      next += old == 0 ? 1 : 0;
      heaviest = std::max(heaviest, std::uint64_t{old + weight} << 32 | community);
    }
    entry_count_ = next - entries_.data();
    heaviest_ = heaviest;
  }

  template <bool kHashed>
  std::span<const Entry> drain_each(Weight bound) {
    Weight* const table = table_.data();
    Entry* const first = entries_.data();
    Entry* next = first;
    for (const Entry& listed : std::span(first, std::exchange(entry_count_, 0))) {
      const std::size_t place = listed.community;
      const Weight weight = std::exchange(table[place], 0);
      next->community = kHashed ? std::exchange(table[place + 1], 0) - 1 : place;
      next->weight = weight;
      next += weight > bound ? 1 : 0;
    }
    return {first, next};
  }

  Context& context_;
  SumsPlan plan_;
  Buffer<Weight> table_;
  Buffer<Entry> entries_;  // until they are drained, only their places in the table
  std::size_t entry_count_ = 0;
  std::uint64_t heaviest_ = 0;
  int shift_ = 0;  // 0 unless the table is hashed
};

/// Writes the community of each of some vertices. In a loop of its own no address waits on the step
/// before, so many cache misses are under way at once.
inline std::span<const Vertex> look_up(std::span<const Vertex> vertices, const Vertex* community_of,
                                       Vertex* communities) {
  for (std::size_t index = 0; index < vertices.size(); ++index)
    communities[index] = community_of[vertices[index]];
  return {communities, vertices.size()};
}

inline const Weight* weights_from(const LevelView& graph, Offset arc) {
  return graph.weights != nullptr ? graph.weights + arc : nullptr;
}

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
