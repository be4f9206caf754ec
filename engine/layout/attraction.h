#pragma once

#include "engine/exec/portable.h"
#include "engine/graph/csr.h"
#include "engine/layout/vectors.h"

namespace weft::WEFT_BACKEND {

/// The edges as springs of length 0. Each list is cut into short pieces that are summed apart, so
/// a hub takes no longer than its neighbours do, and the sums need no atomics and so repeat.
struct Springs {
  GraphView graph;
  Buffer<float> strengths;  ///< For each arc, with a mean of 1. Empty if all are alike.
  Buffer<Offset> piece_offsets;
  Buffer<Vertex> piece_owners;
  /// For each vertex, the total over its springs of pull / length.
  Buffer<float> stiffness;
  /// If above 0, the pull is LinLog's: it grows as log(1 + length / knee).
  float knee = 0;
};

/// Edges pull by their weight to the power `weight_influence`, and not at all if it is not
/// positive.
Springs make_springs(Context& context, GraphView graph, double weight_influence);

/// For each vertex, the pull of its springs. With a knee, it also updates their stiffness.
/// For Point and Point3.
template <class Vector>
Buffer<Vector> attract(Context& context, Springs& springs, const Buffer<Vector>& positions);

}  // namespace weft::WEFT_BACKEND
