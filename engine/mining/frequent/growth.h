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

  /// Returns its id. Throws ResourceError if there are too many.
  std::uint32_t add(Pattern pattern, Vertex support, std::vector<std::uint32_t> holders);
};

/// The pattern with the key's edge, and its new vertex last.
Pattern grown_by(Pattern parent, const Transition::Key& key);
/// How a pattern of one vertex arises.
Transition start_of(const Pattern& single, std::uint32_t id);

inline constexpr std::size_t kMostMapBytes = std::size_t{512} << 20;

/// Grows the patterns an edge at a time. A pattern is tested only if all that it contains are
/// frequent, and only on the images that they left it. `labels` and `set` may be null. A set
/// is mined on the host instead, from lists of maps, as long as those fit in `map_bytes`.
FrequentPatterns find_frequent_patterns(Context& context, const ResidentGraph& graph,
                                        const std::shared_ptr<const Labels>& labels,
                                        const GraphSet* set, Vertex support, unsigned most_edges,
                                        Span span, std::size_t map_bytes = kMostMapBytes);

}  // namespace weft
