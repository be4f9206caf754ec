#pragma once

#include <cstdint>

#include "engine/exec/buffer.h"
#include "engine/graph/csr.h"

namespace weft {

/// Forces cannot undo the folds of a mesh or a road map that starts at random. So if the graph is
/// sparse and most of it is one component with a long diameter, this moves that component to where
/// its hop distances put it, about as spread as it was: pivot MDS (Brandes and Pich 2007).
/// Returns whether it did.
bool unfold_start(Context& context, GraphView graph, std::uint64_t seed, Buffer<Point>& positions);

}  // namespace weft
