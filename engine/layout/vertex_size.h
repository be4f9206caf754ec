#pragma once

// How large vertices are drawn, which the renderer and the removal of overlaps must agree on.

#include <algorithm>
#include <cmath>

#include "engine/graph/csr.h"

namespace weft {

/// A typical vertex has the size 1.
inline constexpr float kLargestSize = 3.5F;

WEFT_HOST_DEVICE inline float size_by_degree(const GraphView& graph, Vertex vertex) {
  if (graph.arc_count == 0) return 1;
  const float mean = static_cast<float>(graph.arc_count) / static_cast<float>(graph.vertex_count);
  return fminf(0.45F + 0.55F * sqrtf(static_cast<float>(graph.degree(vertex)) / mean),
               kLargestSize);
}

/// In pixels, for a vertex of size 1 where vertices are `spacing` pixels apart on average. They
/// grow more slowly than the space between them, so zooming in pulls a crowd apart.
inline float radius_for_spacing(float spacing) {
  constexpr float kLargest = 8;
  return std::min(0.45F * std::pow(spacing, 0.58F), kLargest);
}

}  // namespace weft
