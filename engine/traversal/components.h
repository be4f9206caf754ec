#pragma once

#include "engine/exec/buffer.h"
#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"

namespace weft {

/// Each vertex's part, numbered from 0.
struct Partition {
  Buffer<Vertex> part_of;
  Vertex part_count = 0;
};

/// The connected components of an undirected graph, in the order of their first vertices. If
/// `groups` is not null, only edges within a group count, so each group falls into its connected
/// pieces. Groups are named by vertex numbers.
WEFT_ON_EACH_BACKEND(connected_components,
                     Partition(Context& context, GraphView graph, const Vertex* groups));

/// The partition in which each vertex is with its leader, a vertex that leads itself. The parts are
/// numbered in the order of their leaders.
WEFT_ON_EACH_BACKEND(number_parts, Partition(Context& context, Buffer<Vertex> leaders));

}  // namespace weft
