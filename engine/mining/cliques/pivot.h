#pragma once

#include "engine/jobs/pace.h"
#include "engine/mining/count.h"
#include "engine/mining/portion.h"
#include "engine/triangles/orientation.h"

namespace weft {

struct CliqueCounts {
  Count total = 0;
  Buffer<double> per_rank;  ///< By the oriented graph's numbers. Empty unless asked for.
};

/// Counts the cliques of `size` vertices, from 3 to 32, without visiting them: it branches on
/// pivots until the rest of a neighbourhood falls into factors, whose counts multiply.
WEFT_ON_EACH_BACKEND(count_cliques_by_pivots,
                     CliqueCounts(Context& context, const OrientedGraph& graph, unsigned size,
                                  bool per_vertex, Portion portion, Pace& pace));

/// From the oriented graph's numbers back to the file's.
WEFT_ON_EACH_BACKEND(in_file_order, Buffer<double>(Context& context, const OrientedGraph& graph,
                                                   const Buffer<double>& per_rank));

}  // namespace weft
