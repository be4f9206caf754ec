#pragma once

#include "engine/exec/dispatch.h"
#include "engine/graph/resident_graph.h"

namespace weft {

struct Eigenvector {
  Buffer<double> values;  ///< None is negative, and the largest is 1.
  double eigenvalue = 0;
  bool has_converged = false;
  /// False if a search from another start ends elsewhere, as when two components tie.
  bool is_unique = true;
};

/// Each vertex's value is in proportion to the weighted sum of those that point at it. The graph
/// must have a cycle, or an undirected edge, of positive weight. `may_tie` has uniqueness checked.
WEFT_ON_EACH_BACKEND(eigenvector_centrality,
                     Eigenvector(Context& context, const ResidentGraph& graph, bool may_tie));

struct HubsAndAuthorities {
  Eigenvector hubs;
  Buffer<double> authorities;
};

/// The graph must have an arc of positive weight.
WEFT_ON_EACH_BACKEND(hubs_and_authorities,
                     HubsAndAuthorities(Context& context, const ResidentGraph& graph));

}  // namespace weft
