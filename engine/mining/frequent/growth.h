#pragma once

#include <memory>
#include <vector>

#include "engine/graph/graph_set.h"
#include "engine/graph/resident_graph.h"
#include "engine/jobs/pace.h"
#include "engine/mining/list/query.h"

namespace weft {

struct FrequentPatterns {
  /// Its patterns are canonical, and ordered by their number of edges and then by falling support.
  Lattice lattice;
  std::vector<Vertex> supports;
  std::vector<std::vector<std::uint32_t>> graphs;  ///< In a set, those that hold each pattern.
};

/// Grows the patterns an edge at a time. A pattern is tested only if all that it contains are
/// frequent, and only on the images that they left it. `labels` and `set` may be null.
FrequentPatterns find_frequent_patterns(Context& context, const ResidentGraph& graph,
                                        const std::shared_ptr<const Labels>& labels,
                                        const GraphSet* set, Vertex support, unsigned most_edges,
                                        Span span);

}  // namespace weft
