#pragma once

#include <vector>

#include "engine/layout/force_layout.h"

namespace weft {

/// Moves whole components as near to the one with the most vertices as they go without overlap,
/// the larger first, and makes them about as dense as it is. `part_of` numbers them from 0.
void pack_parts(std::vector<Point>& positions, const std::vector<Vertex>& part_of,
                Vertex part_count);

/// The same for an arrangement of `graph`, with each component about z = 0. Returns false, and
/// moves nothing, if it is connected.
bool pack_components(Context& context, GraphView graph, Arrangement& arrangement);

}  // namespace weft
