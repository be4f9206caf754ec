#pragma once

// What masks leave of a graph. Rows are filtered first and merged after, on the back end.

#include <cstdint>

#include "engine/exec/dispatch.h"
#include "engine/graph/graph.h"

namespace weft {

/// A byte for each vertex and for each row, in the back end's memory: 1 for those that stay. Null
/// keeps all. A row stays only if both its ends do.
struct GraphMasks {
  const std::uint8_t* vertices = nullptr;
  const std::uint8_t* rows = nullptr;
};

struct MaskedGraph {
  Graph graph;                                    ///< Its columns show rows of the original's.
  std::optional<SharedArray<Vertex>> vertices{};  ///< Each one's number before, unless all stay.
};

/// The rows that stay, merged by `rule`. `host` is a CPU context. `residence` gets the new lists,
/// and whatever the next call for this graph will need again.
WEFT_ON_EACH_BACKEND(mask_graph,
                     MaskedGraph(Context& context, Context& host, Residence& residence,
                                 const Graph& graph, GraphMasks masks, WeightRule rule));

}  // namespace weft
