#include "engine/graph/graph_set.h"

#include "engine/table/readings.h"

namespace weft {

std::optional<GraphSet> graph_set_of(const Graph& graph) {
  const Column* const column = find_column(graph.attributes, kGraphColumn);
  if (column == nullptr || count_values(*column) != graph.vertex_count()) return std::nullopt;
  const Column labels = as_labels(*column);
  const SharedArray<std::uint32_t>& codes = labels.cells().codes;
  const GraphView lists = graph.undirected.view();
  std::vector<std::uint32_t> place_of(labels.category_count(), kNoRow);
  for (Vertex vertex = 0; vertex < lists.vertex_count; ++vertex) {
    place_of[codes[vertex]] = 0;
    for (const Vertex neighbour : lists.neighbours(vertex)) {
      if (codes[neighbour] != codes[vertex]) return std::nullopt;
    }
  }
  GraphSet set;
  for (std::uint32_t code = 0; code < place_of.size(); ++code) {
    if (place_of[code] == kNoRow) continue;
    place_of[code] = set.size();
    set.names.push_back(labels.category_name(code));
  }
  if (set.size() < 2) return std::nullopt;
  for (const std::uint32_t code : codes) set.graph_of.push_back(place_of[code]);
  return set;
}

}  // namespace weft
