#pragma once

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"

namespace weft {

/// The fewest arcs from `source` to each vertex, or kNoVertex if there is no way. `reversed` has
/// the same arcs, listed by their targets.
WEFT_ON_EACH_BACKEND(count_hops, Buffer<Vertex>(Context& context, GraphView graph,
                                                GraphView reversed, Vertex source));

}  // namespace weft
