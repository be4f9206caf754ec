#pragma once

#include "engine/graph/csr.h"

namespace weft {

/// How long an edge is: 1, its weight, or 1 over its weight.
enum class Metric { kHops, kWeight, kInverseWeight };

WEFT_HOST_DEVICE inline double length_of(GraphView graph, Offset arc, Metric metric) {
  return metric == Metric::kInverseWeight ? 1 / graph.weights[arc] : graph.weights[arc];
}

inline constexpr double kLengthTolerance = 1e-10;

/// Whether an arc between vertices at these distances lies on a shortest path. Lengths that differ
/// only by rounding, as 0.1 + 0.2 and 0.15 + 0.15 do, count as equal.
WEFT_HOST_DEVICE inline bool is_tight(double from, double length, double to) {
  return (from < to) & (from + length <= to * (1 + kLengthTolerance));
}

}  // namespace weft
