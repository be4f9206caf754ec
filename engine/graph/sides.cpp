#include "engine/graph/sides.h"

#include <algorithm>

#include "engine/core/error.h"

namespace weft {

bool has_sides(const Graph& graph) {
  const Column* const column = find_column(graph.attributes, kSideColumn);
  return column != nullptr &&
         std::ranges::all_of(column->numbers(), [](double side) { return side == 1 || side == 2; });
}

std::vector<std::uint8_t> sides_of(const Graph& graph) {
  if (!has_sides(graph)) {
    throw UsageError(
        "the graph has no two sides: read it with --two-mode, or give each vertex a 'side' of 1 or "
        "2");
  }
  const std::vector<double> sides = find_column(graph.attributes, kSideColumn)->numbers();
  return {sides.begin(), sides.end()};
}

}  // namespace weft
