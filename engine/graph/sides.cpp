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

bool sides_share_ids(const Graph& graph) {
  if (!has_sides(graph)) return false;
  const std::vector<std::uint8_t> sides = sides_of(graph);
  for (Vertex vertex = 0; vertex < sides.size(); ++vertex) {
    if (sides[vertex] == 2 && !graph.ids[vertex].ends_with(kSecondSideMark)) return false;
  }
  return std::ranges::count(sides, 2) != 0;
}

Column ids_on_side(const Graph& graph, unsigned side) {
  const std::vector<std::uint8_t> sides = sides_of(graph);
  const std::size_t mark = side == 2 && sides_share_ids(graph) ? kSecondSideMark.size() : 0;
  Texts ids;
  for (Vertex vertex = 0; vertex < sides.size(); ++vertex) {
    const std::string_view id = graph.ids[vertex];
    ids.push_back(sides[vertex] == side ? id.substr(0, id.size() - mark) : "");
  }
  return Column::of_texts(graph.ids.name, std::move(ids));
}

}  // namespace weft
