#include "engine/traversal/weight_range.h"

#include <cmath>

#include "engine/exec/portable.h"

namespace weft::WEFT_BACKEND {

WeightRange weight_range(Context& context, GraphView graph) {
  const double* const weights = graph.weights;
  return reduce(
      context, graph.arc_count, WeightRange{HUGE_VAL, -HUGE_VAL},
      [=] WEFT_DEVICE(Offset arc) { return WeightRange{weights[arc], weights[arc]}; },
      [] WEFT_DEVICE(WeightRange a, WeightRange b) {
        return WeightRange{std::min(a.least, b.least), std::max(a.most, b.most)};
      });
}

}  // namespace weft::WEFT_BACKEND
