#pragma once

#include <cstdint>

#include "engine/jobs/pace.h"
#include "engine/mining/portion.h"
#include "engine/triangles/partitions.h"

namespace weft {

/// Counts the cliques of `size` vertices, from 4 to 32, by visiting those that are two vertices
/// smaller. Each vertex's list becomes a bit matrix, in which growing a clique is an AND.
WEFT_ON_EACH_BACKEND(enumerate_cliques, std::uint64_t(Context& context, const OrientedGraph& graph,
                                                      unsigned size, Portion portion, Pace& pace));

namespace cuda {
/// The same for the cliques whose highest rank is in `roots`, of a graph that stays on the host.
std::uint64_t enumerate_cliques_in_partitions(Context& context, const OrientedLists& lists,
                                              VertexRange roots, unsigned size, Pace& pace);
}  // namespace cuda

}  // namespace weft
