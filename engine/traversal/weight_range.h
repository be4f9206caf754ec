#pragma once

#include "engine/exec/dispatch.h"
#include "engine/graph/csr.h"

namespace weft {

struct WeightRange {
  double least;
  double most;
};

/// The graph must have weights.
WEFT_ON_EACH_BACKEND(weight_range, WeightRange(Context& context, GraphView graph));

}  // namespace weft
