#pragma once

// Kernels that work on positions where they lie, so that these never go to the host.

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"
#include "render/geometry.h"

namespace weft {

/// Each edge once, or each arc if `directed`.
WEFT_ON_EACH_BACKEND(shuffled_edges, Buffer<Edge>(Context& context, GraphView graph, bool directed,
                                                  Shuffle shuffle));

WEFT_ON_EACH_BACKEND(positions_of, Buffer<Point>(Context& context, const Buffer<Point>& positions,
                                                 const Buffer<Vertex>& vertices));

WEFT_ON_EACH_BACKEND(measure_bounds, Bounds(Context& context, const Buffer<Point>& positions));

/// The last vertex of `stack` that covers `pixel`, else the nearest within `reach`, else kNoVertex.
WEFT_ON_EACH_BACKEND(pick_vertex, Vertex(Context& context, VertexArrays arrays, Slice<Vertex> stack,
                                         const Projection& projection, Point pixel, float reach));

/// The vertices, ascending, whose centres are on a pixel that is not 0 in `mask`, which has the
/// projection's width and height.
WEFT_ON_EACH_BACKEND(vertices_under,
                     Buffer<Vertex>(Context& context, const Buffer<Point>& positions,
                                    const Projection& projection, const std::uint8_t* mask));

/// Those of `order` that are in view and not muted, in that order.
WEFT_ON_EACH_BACKEND(vertices_in_view,
                     Buffer<Vertex>(Context& context, VertexArrays arrays, Slice<Vertex> order,
                                    const Projection& projection));

/// One mark for each of `vertices`.
WEFT_ON_EACH_BACKEND(write_vertex_marks,
                     void(Context& context, VertexArrays arrays, Slice<Vertex> vertices,
                          const Projection& projection, Mark* marks));

}  // namespace weft
