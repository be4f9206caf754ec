#pragma once

#include <memory>
#include <vector>

#include "engine/graph/resident_graph.h"
#include "engine/jobs/pace.h"
#include "engine/mining/list/query.h"

namespace weft {

struct FrequentPatterns {
  /// Its patterns are canonical, and ordered by their number of edges and then by falling support.
  std::shared_ptr<const Lattice> lattice;
  std::vector<Vertex> supports;
};

/// Grows the patterns an edge at a time. A pattern is tested only if all that it contains are
/// frequent, and only on the images that they left it. `labels` may be null.
FrequentPatterns find_frequent_patterns(Context& context, const ResidentGraph& graph,
                                        const std::shared_ptr<const Labels>& labels, Vertex support,
                                        unsigned most_edges, Span span);

}  // namespace weft
