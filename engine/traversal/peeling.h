#pragma once

#include "engine/traversal/scatter.h"

namespace weft::WEFT_BACKEND {

/// Removes the vertices with the fewest arcs left, and in turn each one that this brings down to
/// as few. A removed vertex keeps that count.
struct Peeling {
  Vertex* arcs_left;

  WEFT_DEVICE Key key(Vertex vertex) const { return arcs_left[vertex]; }
  WEFT_HOST_DEVICE Key bound_above(Key count, double /*stretch*/) const { return count + 1; }
  WEFT_DEVICE Fate scatter(Vertex /*from*/, Vertex to, Offset /*arc*/, const Step& step) const {
    if (atomic_load(arcs_left + to) < step.bound) return Fate::kNone;
    const Vertex before = atomic_add(arcs_left + to, 0 - 1U);
    if (before < step.bound) atomic_add(arcs_left + to, 1);  // another thread came first
    return before == step.bound ? Fate::kActive : Fate::kNone;
  }
};

inline Buffer<Vertex> list_lengths(Context& context, GraphView graph) {
  return tabulate<Vertex>(context, graph.vertex_count,
                          [=] WEFT_DEVICE(Vertex vertex) { return graph.degree(vertex); });
}

}  // namespace weft::WEFT_BACKEND
