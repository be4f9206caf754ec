#pragma once

#include <cstdint>

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"

namespace weft {

/// A position among an oriented graph's arcs. 32 bits halve the traffic of the hottest loops.
using Arc = std::uint32_t;

struct OrientedView {
  Vertex vertex_count;
  const Arc* offsets;
  const Vertex* sources;
  const Vertex* targets;

  WEFT_HOST_DEVICE Arc begin(Vertex vertex) const { return offsets[vertex]; }
  WEFT_HOST_DEVICE Arc end(Vertex vertex) const { return offsets[vertex + 1]; }
  WEFT_HOST_DEVICE Vertex degree(Vertex vertex) const { return end(vertex) - begin(vertex); }
};

/// The vertices renumbered by falling degree, and each edge pointed at its lower number. Every
/// clique is then found once, from its highest number, and no list is longer than sqrt(2 * edges)
/// (Chiba and Nishizeki 1985). The lists are ascending.
///
/// If the graph's own numbers already leave every list short, as in a mesh, they are kept. That
/// saves the sorting, and keeps neighbours close in memory.
struct OrientedGraph {
  Buffer<Vertex> rank_of;  ///< The new number of each vertex.
  Buffer<Arc> offsets;
  Buffer<Vertex> sources;
  Buffer<Vertex> targets;
  Vertex hub_count = 0;  ///< Vertices from this one on have lists shorter than kLeastHubDegree.

  OrientedView view() const {
    return {static_cast<Vertex>(offsets.size() - 1), offsets.data(), sources.data(),
            targets.data()};
  }
};

inline constexpr Vertex kLeastHubDegree = 48;

WEFT_ON_EACH_BACKEND(orient, OrientedGraph(Context& context, GraphView graph));

}  // namespace weft
