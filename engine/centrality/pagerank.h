#pragma once

#include "engine/exec/dispatch.h"
#include "engine/graph/resident_graph.h"

namespace weft {

struct PageRank {
  Buffer<double> ranks;  ///< They add up to 1, and each is within 1e-4, relative.
  unsigned iterations = 0;
};

struct RankObserver {
  virtual ~RankObserver() = default;
  /// In an iteration, each vertex sent `offers` along each unit of its arcs' weight.
  virtual void iterated(const Buffer<double>& offers, const Buffer<double>& ranks) = 0;
};

/// How often a walker is at each vertex, if with the chance `damping` it follows an arc in
/// proportion to its weight, and else, or if it cannot, jumps anywhere (Brin and Page 1998).
/// `damping` is below 1, and no weight is negative.
WEFT_ON_EACH_BACKEND(pagerank, PageRank(Context& context, const ResidentGraph& graph,
                                        double damping, bool keep_loops));

}  // namespace weft
