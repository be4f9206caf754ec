#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/graph/csr.h"
#include "engine/jobs/pace.h"
#include "engine/mining/list/adjacency.h"

namespace weft {

struct MaximalSearch {
  Vertex least = 2;  ///< Smaller cliques are passed over.
  /// If so, branches that cannot beat the best clique are cut, and only `best` is right.
  bool wants_only_best = false;
  /// If set, it gets each clique on the host, in no fixed order.
  std::function<void(std::span<const Vertex>)> visit{};
};

struct MaximalCliques {
  std::vector<std::uint64_t> of_size;
  /// One of the largest, ascending: the same on any back end. Empty if none has `least` vertices.
  std::vector<Vertex> best;
  Buffer<Vertex> largest_at;  ///< For each vertex, the size of the largest that holds it, or 0.
};

/// The cliques that no vertex can be added to.
WEFT_ON_EACH_BACKEND(find_maximal_cliques, MaximalCliques(Context& context, const Adjacency& graph,
                                                          const MaximalSearch& search, Pace& pace));

}  // namespace weft
