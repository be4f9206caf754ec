#pragma once

#include "engine/exec/portable.h"
#include "engine/graph/csr.h"
#include "engine/layout/vectors.h"

namespace weft::WEFT_BACKEND {

/// How a spring's pull grows with its length.
struct SpringLaw {
  enum Kind : std::uint8_t {
    kLinear,
    kLinLog,     ///< As log(1 + length / knee).
    kLevelling,  ///< Mostly as its cube up to the knee, and then no further.
  };

  Kind kind = kLinear;
  float knee = 0;
  float most_pull = 0;  ///< For kLevelling.
};

/// The edges as springs of length 0. Each list is cut into short pieces that are summed apart, so
/// a hub takes no longer than its neighbours do, and the sums need no atomics and so repeat.
struct Springs {
  GraphView graph;
  Buffer<float> strengths;  ///< For each arc, with a mean of 1. Empty if all are alike.
  Buffer<Offset> piece_offsets;
  Buffer<Vertex> piece_owners;
  /// For each vertex, the total over its springs of pull / length.
  Buffer<float> stiffness;
  SpringLaw law;
};

/// Edges pull by their weight to that power, and not at all if it is not positive.
Buffer<float> arc_strengths(Context& context, GraphView graph, double power);

Springs make_springs(Context& context, GraphView graph, Buffer<float> strengths);

/// For each vertex, the pull of its springs. Unless they are linear, it also updates their
/// stiffness. For Point and Point3.
template <class Vector>
Buffer<Vector> attract(Context& context, Springs& springs, const Buffer<Vector>& positions);

}  // namespace weft::WEFT_BACKEND
