#pragma once

#include <algorithm>

#include "engine/community/level_graph.h"

namespace weft::cpu {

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
