#pragma once

// For portable files: what is left of a pattern, with the vertices that were summed out as weights.

#include <map>

#include "engine/mining/counting/elimination.h"
#include "engine/mining/motifs/parts.h"

namespace weft::WEFT_BACKEND {

/// All 1 if it has no values.
struct Weights {
  const Count* values = nullptr;
  const Arc* mirror = nullptr;  ///< Set for an edge that is read from its other end.

  WEFT_DEVICE Count times(Offset index, Count factor) const {
    return values == nullptr ? factor : factor * values[mirror != nullptr ? mirror[index] : index];
  }
};

struct WeightedPattern {
  std::map<unsigned, Buffer<Count>> of_vertices;
  std::map<std::pair<unsigned, unsigned>, Buffer<Count>> of_edges;  ///< From the lower end.
  Buffer<Arc> mirror;

  Weights at(unsigned vertex) const {
    const auto found = of_vertices.find(vertex);
    return {found != of_vertices.end() ? found->second.data() : nullptr};
  }
  Weights along(unsigned from, unsigned to) const {
    const auto found = of_edges.find({std::min(from, to), std::max(from, to)});
    return {found != of_edges.end() ? found->second.data() : nullptr,
            from < to ? nullptr : mirror.data()};
  }
};

/// The maps of the pinned vertex and the rest.
Count count_with_pin(Context& context, GraphView graph, const Elimination& plan,
                     const WeightedPattern& weights, Portion portion, Pace& pace);

}  // namespace weft::WEFT_BACKEND
