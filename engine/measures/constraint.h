#pragma once

#include "engine/exec/dispatch.h"
#include "engine/graph/resident_graph.h"

namespace weft {

/// Burt's constraint (1992): the sum over a vertex's neighbours of the square of the share of its
/// ties that goes to each, directly or through a third. NaN for a vertex with no ties.
WEFT_ON_EACH_BACKEND(burt_constraint, Buffer<double>(Context& context, const ResidentGraph& graph));

}  // namespace weft
