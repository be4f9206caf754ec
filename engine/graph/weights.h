#pragma once

#include <string>

#include "engine/graph/graph.h"

namespace weft {

/// Throws InputError, naming the edge, for the first of `arcs` whose weight is below `least`.
/// `need` completes "... has the weight 0, and ".
void require_weights_from(double least, const Graph& graph, const Csr& arcs,
                          const std::string& need);

/// Refuses a negative weight among `arcs`, or among the self-loops if they are kept. `analysis`
/// names what cannot take it.
void require_strengths(const Graph& graph, const Csr& arcs, bool keep_loops,
                       const std::string& analysis);

/// A sentence, with a space before it, on how the graph's self-loops count. Empty if it has none.
std::string describe_self_loops(const Graph& graph, bool keep_loops, bool directed);

/// The graph for an analysis that takes strengths, if its weights are lengths or are ignored. A
/// length of 0 is as strong as the shortest other one.
std::shared_ptr<const Graph> with_strengths(std::shared_ptr<const Graph> graph);

/// The same lists with no weights. It is for analyses, and has no rows to filter or save.
Graph without_weights(Graph graph);

}  // namespace weft
